// A panel fills a phone's screen, so each has a history entry: Back closes one, and Close goes back.
import { button, make } from "./dom.js";
import { tr } from "./language.js";

/** @type {HTMLDialogElement[]} */
const opened = [];
/** Going back takes a moment, and a new entry must wait for it. */
let wentBack = Promise.resolve();

function followHistory() {
  const depth = history.state?.panels ?? 0;
  if (depth > opened.length) history.replaceState({ panels: opened.length }, "");
  const closing = opened.splice(depth);
  // A question belongs to the panel that asked it.
  if (closing.length)
    closing.push(
      .../** @type {NodeListOf<HTMLDialogElement>} */ (
        document.querySelectorAll("dialog.question")
      ),
    );
  for (const dialog of closing) dialog.close();
}
addEventListener("popstate", followHistory);
followHistory();

/** The page does not scroll beneath a panel. See panels.css. */
const holdPageStill = () =>
  document.documentElement.toggleAttribute("data-panel-open", opened.length > 0);

/** @param {HTMLDialogElement} dialog */
function close(dialog) {
  const closing = opened.includes(dialog) ? opened.splice(opened.indexOf(dialog)) : [];
  for (const each of closing.reverse()) each.close();
  if (closing.length) {
    wentBack = new Promise((done) => addEventListener("popstate", () => done(), { once: true }));
    history.go(-closing.length);
  }
  return wentBack;
}

/**
 * @param {string} id
 * @param {string} title
 */
export function makePanel(id, title) {
  const heading = make("h2", { id: `${id}-heading` }, title);
  const body = make("div", { id: `${id}-body`, class: "dialog-body" });
  /** @type {HTMLDialogElement} */
  const dialog = make(
    "dialog",
    { id, class: "panel", "aria-labelledby": heading.id },
    make(
      "div",
      { class: "dialog-head" },
      heading,
      button(tr("Close"), () => close(dialog)),
    ),
    make(
      "label",
      { class: "engine-state", "data-while": "loading", hidden: "" },
      tr("Getting ready…"),
      make("progress", { max: 1 }),
    ),
    make(
      "p",
      { class: "engine-state", "data-while": "failed", hidden: "" },
      tr("The game could not finish loading."),
      make("button", { type: "button", class: "retry-engine" }, tr("Retry")),
    ),
    body,
  );
  dialog.addEventListener("close", () => {
    // The event comes late, and the panel may have been opened again by then.
    if (!dialog.open) close(dialog);
    holdPageStill();
  });
  document.body.append(dialog);
  return {
    dialog,
    heading,
    body,
    close: () => close(dialog),
    async open() {
      await wentBack;
      if (opened.includes(dialog)) return;
      opened.push(dialog);
      history.pushState({ panels: opened.length }, "");
      dialog.dispatchEvent(new Event("panel", { bubbles: true }));
      dialog.showModal();
      holdPageStill();
      body.scrollTop = 0;
    },
  };
}
