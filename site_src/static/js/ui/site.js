// Where this copy of the site lives, and what the build says about it.
import { byId } from "./dom.js";

export const root = new URL("../../../../", import.meta.url);

/** One owner's GitHub Pages sites share an origin, so everything stored is named by its path. */
export const namespace = `shutbox:${root.pathname}:`;

/**
 * @typedef {object} Config
 * @property {string} title
 * @property {string} build The folder of this build's own files.
 * @property {Record<string, Record<string, string>>} thumbs What the rules of thumb give away.
 * @property {string} idb
 * @property {Record<string, {path: string, size: number}>} downloads
 * @property {object} lock
 * @property {string} online
 * @property {{url: string, public: boolean}[]} relays
 */

/** @type {Config} */
export const config = JSON.parse(byId("config").textContent ?? "");
