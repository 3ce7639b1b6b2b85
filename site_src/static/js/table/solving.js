// Has the engine work out a big box's odds while play goes on, and shows how far it has got.
/** @import {Table} from "./table.js" */
import { engine } from "../engine/client.js";
import { solveInSlices } from "../engine/solving.js";
import { byId } from "../ui/dom.js";

let working = false;

/** @param {() => Table} current */
export async function solveIfNeeded(current) {
  const isWanted = () => {
    const { view, record } = current();
    return engine.state === "ready" && record !== null && Boolean(view?.solving);
  };
  byId("solving").hidden = !isWanted();
  if (working || !isWanted()) return;
  working = true;
  const solveMore = async () => {
    const { record } = current();
    return record ? engine.call("play.solve_more", { record }) : 0;
  };
  const bar = /** @type {HTMLProgressElement} */ (byId("solved"));
  // If the engine stops, the next drawing begins again.
  const solved = await solveInSlices(solveMore, isWanted, bar).catch(() => false);
  if (solved) current().checkWithEngine();
  working = false;
}
