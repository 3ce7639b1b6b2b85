// Picks a mix's sentences from the engine's table, as web/setup/instructions.py does.
/** @import {MyBox} from "../engine/shapes.js" */
import { fillIn } from "../ui/language.js";

/** @typedef {Record<string, string>} Fields As a link writes them. */

/** What formats/links.py passes over too. */
const NOT_RULES = /^(v|utm.*|.*clid|mc_\w+|_\w*|ref\w*|s|si|igsh\w*|source|feature|mibextid)?$/;

/**
 * @param {MyBox} baked
 * @param {string} query
 * @returns {{chosen: Fields, unread: string[]}} The second names the settings that were left out.
 */
export function readRules({ settings }, query) {
  // Mail and chat add punctuation and tracking to a link, and escape its ampersands.
  const tidy = query
    .toLowerCase()
    .replace(/[&?](amp;)*|;(?=\w+=)/g, "&")
    .replace(/[^\w]+$/, "");
  const given = new URLSearchParams(tidy);
  /** @type {Fields} */
  const chosen = {};
  const unread = [];
  for (const { field, usual, accepts, spellings } of settings) {
    const text = given.get(field)?.trim() ?? usual;
    const value = Object.hasOwn(spellings, text) ? spellings[text] : text;
    const isKnown = new RegExp(`^(${accepts})$`).test(value);
    chosen[field] = isKnown ? value : usual;
    if (!isKnown) unread.push(`${field}=${text.slice(0, 20)}`);
  }
  for (const [name, text] of given) {
    if (!Object.hasOwn(chosen, name) && !NOT_RULES.test(name)) {
      unread.push(`${name.slice(0, 20)}=${text.slice(0, 20)}`);
    }
  }
  return { chosen, unread };
}

/**
 * What is played, as one rule can override a later one.
 * @param {MyBox} baked
 * @param {Fields} chosen
 */
export function settled({ settings }, chosen) {
  /** @type {Fields} */
  let forced = {};
  for (const { field, forces } of settings) {
    forced = { ...forces[forced[field] ?? chosen[field]], ...forced };
  }
  return { fields: { ...chosen, ...forced }, forced };
}

/**
 * @param {MyBox} baked
 * @param {Fields} fields
 */
export function sentencesFor({ steps }, fields) {
  const fits = (/** @type {[string, string[]]} */ [name, texts]) => texts.includes(fields[name]);
  const spaced = Object.entries(fields).map(([name, text]) => [name, text.replaceAll(",", ", ")]);
  return steps.map((step) =>
    step
      .filter(
        ({ when, unless }) =>
          Object.entries(when).every(fits) && !Object.entries(unless).some(fits),
      )
      .map(({ text }) => fillIn(text, Object.fromEntries(spaced)))
      .join(" "),
  );
}
