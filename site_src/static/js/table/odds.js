// "Show the odds": every choice in the position on the box.
/** @import {View} from "../engine/shapes.js" */
/** @import {Taps} from "./taps.js" */
import { byId, make, setText } from "../ui/dom.js";
import { tr } from "../ui/language.js";
import { movesTable, oddsTable } from "../ui/odds-table.js";

/** @type {{key: string, moves: HTMLTableElement | null}} */
let drawn = { key: "", moves: null };

/**
 * @param {View} view
 * @param {Taps} taps
 */
export function drawOdds(view, taps) {
  const { move, oddsShown } = taps;
  byId("show-odds").setAttribute("aria-pressed", `${oddsShown}`);
  byId("game").toggleAttribute("data-odds", oddsShown);
  byId("odds").hidden = !oddsShown;
  if (!oddsShown) return;
  drawMoves(view, taps);

  const holder = byId("odds-tables");
  for (const child of [...holder.children]) if (child !== drawn.moves) child.remove();
  if (view.solving) {
    holder.append(make("p", { class: "hint" }, tr("The odds are on their way.")));
  } else if (!view.columns.length) {
    holder.append(
      make("p", { class: "hint" }, tr("The odds of every move appear here during a turn.")),
    );
  } else if (taps.dice.length > 1 || view.phase === "roll") {
    holder.append(oddsTable(move ? tr("Then roll") : tr("Roll"), view.columns, taps.dice));
  }
  holder.toggleAttribute("data-long-numbers", holder.querySelector(".long-number") !== null);
  setText(byId("odds-basis"), `${move?.then.note || view.note} ${view.basis}`.trim());
}

/**
 * The table is made again only when the moves change, so that a row keeps the focus when picked.
 * @param {View} view
 * @param {Taps} taps
 */
function drawMoves({ columns, moves }, taps) {
  const key = JSON.stringify([columns, moves]);
  if (key !== drawn.key) {
    const holder = byId("odds-tables");
    const hadFocus = holder.contains(document.activeElement);
    const rows = moves.map(({ pick, then, best }) => ({ ...pick, odds: then.odds, best }));
    const pick = (/** @type {number} */ index) => {
      // The tap may have landed the dice, and these are then the moves of the roll before.
      const isCurrent = key === drawn.key;
      if (isCurrent && taps.table.view?.actor === "person") taps.pick(rows[index].tiles);
    };
    drawn = { key, moves: rows.length && columns.length ? movesTable(columns, rows, pick) : null };
    holder.replaceChildren(drawn.moves ?? "");
    byId("odds").scrollTop = 0;
    if (hadFocus) byId("show-odds").focus({ preventScroll: true });
  }
  drawn.moves?.querySelectorAll("button").forEach((choice, index) => {
    const isPicked = moves[index] === taps.move;
    choice.setAttribute("aria-pressed", `${isPicked}`);
    choice.closest("tr")?.toggleAttribute("data-picked", isPicked);
  });
}
