// How often the player has been told each thing, so that the screen never nags.
import { parse, read, write } from "./storage.js";

/** @typedef {"tip" | "day" | "install"} Topic */

/** @type {Partial<Record<Topic, number>>} It lasts for the visit even if it cannot be stored. */
const counts = {};

/** @param {Topic} topic */
export const timesTold = (topic) => Math.max(counts[topic] ?? 0, parse(read("told"))?.[topic] ?? 0);

/** @param {Topic} topic */
export function noteTold(topic) {
  counts[topic] = timesTold(topic) + 1;
  write("told", JSON.stringify({ ...parse(read("told")), [topic]: counts[topic] }));
}
