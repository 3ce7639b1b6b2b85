// A small dialog that asks for something, and stays open until that has worked or is cancelled.
import { tr } from "./language.js";
import { button, make, reasonOf, setText } from "./dom.js";

/**
 * @param {string} title
 * @param {Node[]} parts
 * @param {string} action The label for going ahead.
 * @param {() => unknown} onSubmit It throws a sentence to refuse, or returns false to stay open.
 * @returns {Promise<void>} Once the dialog has closed.
 */
export async function formDialog(title, parts, action, onSubmit) {
  if (document.getElementById("form-dialog")) return;
  const problem = make("p", { role: "alert" });
  const actions = make(
    "div",
    { class: "actions" },
    button(tr("Cancel"), () => dialog.close()),
    make("button", { class: "primary" }, action),
  );
  const form = make("form", { novalidate: "" }, ...parts, problem, actions);
  /** @type {HTMLDialogElement} */
  const dialog = make(
    "dialog",
    { id: "form-dialog", class: "question", "aria-label": title },
    form,
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      if ((await onSubmit()) !== false) dialog.close();
    } catch (error) {
      setText(problem, reasonOf(error));
    }
  });
  document.body.appendChild(dialog).showModal();
  form.querySelector("input")?.select();
  await new Promise((closed) => dialog.addEventListener("close", closed));
  dialog.remove();
}
