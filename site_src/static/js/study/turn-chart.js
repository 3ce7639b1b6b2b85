// One turn, roll by roll: what happened, and where it left the player.
/** @import {TurnStory} from "../engine/shapes.js" */
import { dataTable, make } from "../ui/dom.js";
import { tr } from "../ui/language.js";

/** @param {TurnStory} turn */
export function turnChart({ measure, points }) {
  const longest = Math.max(...points.map(({ value }) => value)) || 1;
  const rows = points.map(({ kind, what, value, text }) => {
    const bar = make("i", { "data-kind": kind });
    bar.style.width = `${(100 * value) / longest}%`;
    return [what, make("span", {}, text, bar)];
  });
  const table = dataTable([tr("What happened"), measure], rows);
  table.className = "turn-chart";
  table.toggleAttribute("data-long", table.querySelector(".long-number") !== null);
  return table;
}
