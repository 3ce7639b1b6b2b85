// A small dialog that asks for something, and stays open until that has worked or is cancelled.
import { tr } from "./language.js";
import { button, make, reasonOf, setText } from "./dom.js";

/**
 * @param {string} title
 * @param {(Node | string)[]} parts
 * @param {string} action The label for going ahead, if the parts have no buttons of their own.
 * @param {() => unknown} onSubmit It throws a sentence to refuse, or returns false to stay open.
 * @returns {Promise<void>} Once the dialog has closed.
 */
export async function formDialog(title, parts, action = "", onSubmit = () => false) {
  if (document.getElementById("form-dialog")) return;
  const problem = make("p", { role: "alert" });
  const actions = make(
    "div",
    { class: "actions" },
    button(action ? tr("Cancel") : tr("Close"), () => dialog.close()),
    action && make("button", { class: "primary" }, action),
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
  if (action) form.querySelector("input")?.select();
  await new Promise((closed) => dialog.addEventListener("close", closed));
  dialog.remove();
}
