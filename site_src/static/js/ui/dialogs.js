// Yes-or-no questions, and whether anything covers the page.
import { button, make } from "./dom.js";
import { tr } from "./language.js";

/**
 * @param {string} question
 * @param {string} yes The label for going ahead.
 * @returns {Promise<boolean>}
 */
export function ask(question, yes) {
  document.getElementById("confirm")?.remove();
  const answers = make(
    "div",
    { class: "actions" },
    button(tr("Cancel"), () => dialog.close()),
    button(yes, () => dialog.close("yes"), { class: "primary" }),
  );
  /** @type {HTMLDialogElement} */
  const dialog = make(
    "dialog",
    { id: "confirm", class: "question", "aria-labelledby": "confirm-text" },
    make("p", { id: "confirm-text" }, question),
    answers,
  );
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

export const anyDialogOpen = () => document.querySelector("dialog[open]") !== null;
