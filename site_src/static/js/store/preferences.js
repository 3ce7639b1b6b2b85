// This device's switches. They are no part of the record.
import { load, store, watch } from "./storage.js";

/** @type {{odds?: boolean, sound?: boolean}} */
export const preferences = { ...load("settings") };
watch("settings", () => Object.assign(preferences, load("settings")));

/** @param {typeof preferences} change */
export function prefer(change) {
  Object.assign(preferences, change);
  store("settings", { version: 2, ...load("settings"), ...change });
}
