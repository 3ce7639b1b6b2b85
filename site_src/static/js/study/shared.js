// What the advisor and practice pages share.
import { latestOnly } from "../ui/tasks.js";
import { engine } from "../engine/client.js";
import { solveInSlices } from "../engine/solving.js";
import { byId } from "../ui/dom.js";
import { clearNotice, notify } from "../ui/notices.js";

/** @param {string} text Empty takes the last warning away. */
export const warn = (text) => (text ? notify("warning", text) : clearNotice("warning"));

const newSolve = latestOnly();

/**
 * Solves a big box under the page's progress bar.
 * @param {Record<string, string>} chosen
 * @param {() => boolean} stillWanted
 */
export async function solveWithProgress(chosen, stillWanted) {
  const [solve, holder] = [newSolve(), byId("solving")];
  const bar = /** @type {HTMLProgressElement} */ (byId("solved"));
  holder.hidden = false;
  try {
    await solveInSlices(() => engine.call("advisor.solve_more", { chosen }), stillWanted, bar);
  } finally {
    if (!solve.aborted) holder.hidden = true;
  }
}
