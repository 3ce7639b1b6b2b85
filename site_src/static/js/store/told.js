// How often the player has been told each thing, so that the screen never nags.
import { load, store } from "./storage.js";

/** @typedef {"tip" | "day" | "install" | "paste" | "persist"} Topic */

/**
 * @param {Topic} topic
 * @returns {number}
 */
export const timesTold = (topic) => load("told")?.[topic] ?? 0;

/** @param {Topic} topic */
export const noteTold = (topic) =>
  store("told", { ...load("told"), [topic]: timesTold(topic) + 1 });
