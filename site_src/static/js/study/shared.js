// What the advisor and practice pages share.
import { engine } from "../engine/client.js";
import { solveInSlices } from "../engine/solving.js";
import { byId } from "../ui/dom.js";
import { clearNotice, notify } from "../ui/notices.js";

/** The page's query, percent-decoded. A stray "%" is left as it is. */
export const ownQuery = () =>
  [...new URLSearchParams(location.search)].map((pair) => pair.join("=")).join("&");

/** @param {string} text Empty takes the last warning away. */
export const warn = (text) => (text ? notify("warning", text) : clearNotice("warning"));

let latestSolve = 0;

/**
 * Solves a big box under the page's progress bar.
 * @param {Record<string, string>} chosen
 * @param {() => boolean} stillWanted
 */
export async function solveWithProgress(chosen, stillWanted) {
  const [mine, holder] = [++latestSolve, byId("solving")];
  const bar = /** @type {HTMLProgressElement} */ (byId("solved"));
  holder.hidden = false;
  try {
    await solveInSlices(() => engine.call("advisor.solve_more", { chosen }), stillWanted, bar);
  } finally {
    if (mine === latestSolve) holder.hidden = true;
  }
}
