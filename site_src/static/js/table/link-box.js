// The box and the name that a link is for, to show while Python loads. See builder/baking/games.py.
/** @import {Boxes} from "../engine/shapes.js" */
import { config, root } from "../ui/site.js";
import { settingsId } from "./baked.js";

/**
 * Null for a box that only the engine can lay out. Only a game with a name of its own has one here.
 * @param {string} query
 */
export async function linkBox(query) {
  const response = await fetch(new URL(`${config.build}/boxes.json`, root)).catch(() => null);
  if (!response?.ok) return null;
  /** @type {Boxes} */
  const { defaults, game_fields, names, layout_fields, boxes } = await response.json();
  const box = boxes[settingsId({ defaults }, query.toLowerCase(), layout_fields)];
  return box
    ? { ...box, name: names[settingsId({ defaults }, query.toLowerCase(), game_fields)] ?? "" }
    : null;
}
