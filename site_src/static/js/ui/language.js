// Every sentence that a player sees passes through here. For another language, the build replaces
// the English inside each call, so it must be written out there as a plain string.

/** @typedef {Record<string, string | number>} Values */

/** A worker has no document, and needs no language code. */
export const LANGUAGE = globalThis.document?.documentElement.lang ?? "en";

/** For dates: the page's language, as the reader's own region writes it if their browser names one. */
export const locale = () =>
  navigator.languages.find((each) => each.split("-")[0] === LANGUAGE) ?? LANGUAGE;

/**
 * For a sentence that the engine has translated already.
 * @param {string} sentence
 * @param {Values} values For its {placeholders}.
 */
export const fillIn = (sentence, values) =>
  sentence.replace(/\{(\w+)\}/g, (placeholder, name) => `${values[name] ?? placeholder}`);

/**
 * @param {string} message
 * @param {Values} values
 */
export const tr = (message, values = {}) => fillIn(message, values);

/**
 * For English that has more than one meaning.
 * @param {string} _context Tells a translator which is meant.
 * @param {string} message
 */
export const trAs = (_context, message) => message;

/**
 * The sentence that suits a number, which it may name as {count}.
 * @param {number} count
 * @param {string[] | ((count: number) => string)} forms In English, for one and for several. A
 *   translation is a function, as it brings its own language's rule.
 * @param {Values} values
 */
export function plural(count, forms, values = {}) {
  const form = Array.isArray(forms) ? forms[Number(count !== 1)] : forms(count);
  return fillIn(form, { count: number(count), ...values });
}

/** @param {number} whole Written as the engine writes it. */
export const number = (whole) =>
  whole.toLocaleString("en").replaceAll(",", trAs("between thousands", ","));

/** @param {string[]} parts Whole sentences. Empty ones are left out. */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");
