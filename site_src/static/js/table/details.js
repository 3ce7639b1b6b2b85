// What the first roll can do without. It is asked for at the start, but nothing waits for it.
/** @import {View} from "../engine/shapes.js" */
/** @import {Taps} from "./taps.js" */
import { byId, make } from "../ui/dom.js";
import { loadStyles } from "../ui/styles.js";
import { keepAwake } from "./awake.js";
import { watchForEnding } from "./ending.js";
import { drawOdds } from "./odds.js";
import { drawResult } from "./result.js";
import { drawScores } from "./scoreboard.js";
import { solveIfNeeded } from "./solving.js";

/**
 * @param {Taps} taps
 * @returns {Promise<(view: View) => void>} Call it with every drawing.
 */
export async function prepareDetails(taps) {
  await loadStyles("odds-table", "scores", "ending");
  return (view) => {
    drawOdds(view, taps);
    drawScores(view);
    drawResult(view, taps.table);
    drawHowToPlay(view.how_to_play);
    watchForEnding(view, taps.table);
    keepAwake(view.under_way);
    solveIfNeeded(() => taps.table);
  };
}

/** @param {string[]} steps */
function drawHowToPlay(steps) {
  const list = byId("play-steps");
  if (list.textContent === steps.join("")) return;
  list.replaceChildren(...steps.map((step) => make("li", {}, step)));
}
