// Small helpers for the page. Text is only ever set as text.
import { tr } from "./language.js";

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const make = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children.map(withNumbersWhole));

/**
 * A Digital score can be wider than a phone. The style sheet shrinks one, and never breaks it.
 * @param {Node | string} text
 * @returns {Node | string}
 */
function withNumbersWhole(text) {
  const parts = typeof text === "string" ? text.split(/(\d[\d,.]{7,}\d)/) : [];
  if (parts.length < 2) return text;
  const marked = parts.map((part, index) => {
    if (index % 2 === 0) return part;
    const number = filled(document.createElement("span"), { class: "long-number" }, [part]);
    number.style.setProperty("--digits", `${part.length}`);
    return number;
  });
  return filled(document.createElement("span"), {}, marked);
}

/**
 * @param {string} label
 * @param {() => unknown} onClick
 * @param {Attributes} attributes
 */
export function button(label, onClick, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * A table whose rows each begin with a heading.
 * @param {string[]} headings
 * @param {(Node | string)[][]} rows
 */
export function dataTable(headings, rows) {
  const head = make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text)));
  const body = rows.map(([first, ...cells]) =>
    make("tr", {}, make("th", { scope: "row" }, first), ...cells.map((c) => make("td", {}, c))),
  );
  return make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
}

/**
 * Unchanged text is left alone, so that a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.replaceChildren(withNumbersWhole(text));
}

/**
 * Unlike `disabled`, this lets a button keep the focus.
 * @param {Element} element
 * @param {boolean} usable
 */
export const setUsable = (element, usable) => element.setAttribute("aria-disabled", `${!usable}`);

/**
 * Calls `onTap` with the button inside `container` that was pressed.
 * @param {HTMLElement} container
 * @param {(button: HTMLButtonElement) => void} onTap
 */
export function onButton(container, onTap) {
  container.addEventListener("click", ({ target }) => {
    const pressed = target instanceof Element && target.closest("button");
    if (pressed) onTap(pressed);
  });
}

/** @type {Record<string, string>} The browser's own words for these are empty or obscure. */
const CAUSES = {
  QuotaExceededError: tr("The browser’s storage is full."),
  SecurityError: tr("The browser’s storage is blocked."),
};

/**
 * A sentence to follow one that says what failed.
 * @param {unknown} error
 */
export function reasonOf(error) {
  if (!(error instanceof Error)) return tr("Details: {detail}.", { detail: `${error}` });
  const { name, message } = error;
  if (error instanceof TypeError && /fetch|import|load failed/i.test(message)) {
    return tr("Part of the site could not be downloaded, so check your connection.");
  }
  // The site's own errors are plain ones, and hold a sentence for the player.
  if (name === "Error") return message;
  return CAUSES[name] ?? tr("Details: {detail}.", { detail: message.replace(/\.$/, "") || name });
}

export const motionWanted = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
