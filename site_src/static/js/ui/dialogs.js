// Yes-or-no questions, and whether anything covers the page.
import { button, make } from "./dom.js";
import { tr } from "./language.js";

/**
 * @param {string} question
 * @param {string} yes The label for going ahead.
 * @returns {Promise<boolean | null>} Null if it is closed with no answer.
 */
export function ask(question, yes, no = tr("Cancel")) {
  document.getElementById("confirm")?.remove();
  const answers = make(
    "div",
    { class: "actions" },
    button(no, () => dialog.close("no")),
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
    dialog.addEventListener("close", () =>
      resolve(dialog.returnValue ? dialog.returnValue === "yes" : null),
    );
  });
}

export const anyDialogOpen = () => document.querySelector("dialog[open]") !== null;
