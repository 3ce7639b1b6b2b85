// Tables of moves and of dice, with their odds.
import { dataTable, make } from "./dom.js";
import { tr } from "./language.js";

/** @typedef {{label: string, odds: string[], best: boolean[]}} OddsRow */

/**
 * @param {string[]} columns
 * @param {OddsRow[]} moves
 * @param {(index: number) => void} onPick
 */
export function movesTable(columns, moves, onPick) {
  const labels = moves.map(({ label }) =>
    make("button", { type: "button", "aria-label": tr("Shut {tiles}", { tiles: label }) }, label),
  );
  const element = oddsTable(tr("Shut"), columns, moves, labels);
  element.classList.add("moves");
  [...element.tBodies[0].rows].forEach((row, index) => {
    row.addEventListener("click", () => onPick(index));
  });
  return element;
}

/**
 * @param {string} heading
 * @param {string[]} columns
 * @param {OddsRow[]} rows
 * @param {(Node | string)[]} labels
 */
export function oddsTable(heading, columns, rows, labels = rows.map(({ label }) => label)) {
  const star = () => make("span", { role: "img", "aria-label": tr("Best:") }, "★");
  const cells = rows.map(({ odds, best }, index) => [
    labels[index],
    ...odds.map((text, column) =>
      best[column] && rows.length > 1 ? make("span", { class: "best" }, star(), ` ${text}`) : text,
    ),
  ]);
  const element = dataTable([heading, ...columns], cells);
  element.className = "odds-table";
  return element;
}
