// Messages that stay until they are dealt with.
import { button, byId, make, reasonOf } from "./dom.js";
import { sentences, tr } from "./language.js";

/**
 * @param {string} key A later notice with the same key replaces this one.
 * @param {string} text
 * @param {Record<string, () => unknown>} [actions] Buttons, by label.
 */
export function notify(key, text, actions = { [tr("Dismiss")]: () => clearNotice(key) }) {
  if (find(key)?.firstChild?.textContent === text) return;
  clearNotice(key);
  const buttons = Object.entries(actions).map(([label, action]) => button(label, action));
  const notice = make("div", { class: "notice", "data-key": key }, make("p", {}, text), ...buttons);
  byId("notices").append(notice);
}

/** @param {string} key */
export const clearNotice = (key) => find(key)?.remove();

/** @param {string} key */
const find = (key) => document.querySelector(`.notice[data-key="${CSS.escape(key)}"]`);

/**
 * For whatever loads on demand, which can fail before the offline copy is saved.
 * @param {() => Promise<unknown>} task
 */
export function attempt(task) {
  task().catch((error) => {
    addEventListener("online", () => clearNotice("panel"), { once: true });
    notify("panel", sentences(tr("That could not be opened."), reasonOf(error)), {
      [tr("Reload")]: () => location.reload(),
    });
  });
}
