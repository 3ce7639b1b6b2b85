// Picks a mix's sentences from the engine's table, as web/setup/instructions.py does.
/** @import {MyBox} from "../engine/shapes.js" */
import { fillIn, tr } from "../ui/language.js";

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
  const given = new Map(
    [...new URLSearchParams(tidy)].map(([name, text]) => [name.trim().replaceAll("-", "_"), text]),
  );
  /** @type {Fields} */
  const chosen = {};
  const unread = [];
  for (const { field, usual, accepts, spellings } of settings) {
    const text = given.get(field)?.trim() ?? usual;
    const value = Object.hasOwn(spellings, text) ? spellings[text] : asWritten(text);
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

/** @param {string} text Numbers are put in order, and words get hyphens. */
function asWritten(text) {
  if (!/^\d[\d\s,;]*$/.test(text)) return text.replace(/[\s_–]+/g, "-");
  return [...new Set(text.match(/\d+/g)?.map(Number))].sort((a, b) => a - b).join(",");
}

/**
 * What is played, as one rule can override a later one. `clash` says why it can't be, or is "".
 * @param {MyBox} baked
 * @param {Fields} chosen
 */
export function settled({ settings, clashes }, chosen) {
  /** @type {Fields} */
  let forced = {};
  for (const { field, forces } of settings) {
    forced = { ...forces[forced[field] ?? chosen[field]], ...forced };
  }
  const fields = { ...chosen, ...forced };
  const size = Number(fields.tiles);
  const box = Array.from({ length: size }, (_, index) => index + 1);
  if (fields.start === box.join(",")) fields.start = "all";
  const open = fields.start === "all" ? box : fields.start.split(",").map(Number);
  const tile = Math.max(...open);
  let clash = clashes.find((each) =>
    Object.entries(each.fields).every(([name, text]) => fields[name] === text),
  )?.reason;
  if (tile > size) {
    clash = tr("The start includes the {tile}, but this box ends at {size}.", { tile, size });
  } else if (fields.first_tile !== "any" && !open.includes(Number(fields.first_tile))) {
    clash = tr("The {tile} must go first, but it is not open at the start.", {
      tile: fields.first_tile,
    });
  }
  return { fields, forced, clash: clash ?? "" };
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
