// Every sentence that a player sees passes through here. For another language, the build replaces
// the English inside each call, so it must be written out there as a plain string.

/** @typedef {Record<string, string | number>} Values */

/** @type {string} The build replaces this, and the rule below, for each language. */
export const LANGUAGE = "en";

/** @param {number} n Which of a message's forms suits it. */
const pluralForm = (n) => Number(n !== 1);

/** For dates: the page's language, as the reader's own region writes it if their browser names one. */
export const locale = () =>
  navigator.languages.find((each) => each.split("-")[0] === LANGUAGE) ?? LANGUAGE;

/**
 * @param {string} message
 * @param {Values} values For its {placeholders}.
 */
export const tr = (message, values = {}) =>
  message.replace(/\{(\w+)\}/g, (placeholder, name) => `${values[name] ?? placeholder}`);

/**
 * For English that has more than one meaning.
 * @param {string} _context Tells a translator which is meant.
 * @param {string} message
 */
export const trAs = (_context, message) => message;

/**
 * The sentence that suits a number, which it may name as {count}.
 * @param {number} count
 * @param {string[]} forms In English, for one and for several.
 * @param {Values} values
 */
export const plural = (count, forms, values = {}) =>
  tr(forms[pluralForm(count)], { count: number(count), ...values });

/** @param {number} value */
export const number = (value) => value.toLocaleString(LANGUAGE);
