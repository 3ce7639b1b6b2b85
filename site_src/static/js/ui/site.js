// Where this copy of the site lives, and what the build says about it.
import { byId } from "./dom.js";

export const root = new URL("../../", import.meta.url);

/** One owner's GitHub Pages sites share an origin, so everything stored is named by its path. */
export const namespace = `shutbox:${root.pathname}:`;

/**
 * @typedef {object} Config
 * @property {string} title
 * @property {string} home The folder of this language's pages.
 * @property {string} build The folder of this build's own files, in this language.
 * @property {Record<string, Record<string, string>>} rules_of_thumb What the rules of thumb give away.
 * @property {Record<string, {path: string, size: number}>} downloads
 * @property {string} rules The site's own, as a link's query.
 * @property {number} tally_edition
 * @property {{version: number, largest: number}} history_file
 * @property {object} lock
 * @property {string} online
 * @property {{url: string, public: boolean}[]} relays
 */

/** @type {Config} */
export const config = JSON.parse(byId("config").textContent ?? "");

/** The game page in this language. A link to any page starts from here, and not from `root`. */
export const home = new URL(config.home, root);
