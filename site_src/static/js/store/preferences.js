// The few settings that are not part of a match.
/** @import {StoredSeat} from "../engine/shapes.js" */
import { parse, read, watch, write } from "./storage.js";

/**
 * @typedef {object} Preferences
 * @property {boolean} odds
 * @property {boolean} sound
 * @property {string} name For online play.
 * @property {string} [rules] See house-rules.js.
 * @property {Record<string, StoredSeat[]>} players Who last played, for each way of playing.
 * @property {Record<string, Record<string, string>>} answers What else each way was last told.
 */

const DEFAULTS = { odds: false, sound: false, name: "", players: {}, answers: {} };
const stored = () => ({ version: 1, ...parse(read("settings")) });

/** @type {Preferences} */
export const preferences = { ...DEFAULTS, ...stored() };
watch("settings", () => Object.assign(preferences, stored()));

/** @param {Partial<Preferences>} change */
export function prefer(change) {
  Object.assign(preferences, change);
  write("settings", JSON.stringify({ ...stored(), ...change }));
}
