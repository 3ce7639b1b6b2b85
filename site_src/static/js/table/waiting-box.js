// The box while its match is still on the way: empty, or the one that a link asks for.
/** @import {PageAction} from "../engine/shapes.js" */
import { linkBox } from "./link-box.js";
import { drawTiles } from "../ui/box.js";
import { byId, setText } from "../ui/dom.js";
import { tr } from "../ui/language.js";
import { tell } from "./status.js";

/** @type {string | null} The rules whose box is drawn, or is being looked up. */
let drawnRules = null;

/** @param {PageAction} [start] The start that is waiting for Python, if there is one. */
export async function drawOpening(start) {
  const rules = start?.choice?.rules ?? "";
  if (rules === drawnRules) return;
  drawnRules = rules;
  byId("game").dataset.opening = "unknown";
  setText(byId("title"), "");
  setText(byId("round"), "");
  tell(tr("Getting your game ready…"));
  if (!rules) return;
  const box = await linkBox(rules).catch(() => null);
  if (!box || rules !== drawnRules) return;
  drawTiles(byId("rack"), box);
  setText(byId("title"), box.name);
  byId("game").dataset.opening = "known";
}

export const isOpening = () => drawnRules !== null;

export function endOpening() {
  drawnRules = null;
  delete byId("game").dataset.opening;
}
