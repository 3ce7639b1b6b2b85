// The small pieces that History's tabs share.
/** @import {HistoryPlayer, Labelled} from "../engine/shapes.js" */
import { editPerson } from "../setup/person.js";
import { button, make, reasonOf } from "../ui/dom.js";
import { tr } from "../ui/language.js";

/** @param {(Node | string)[]} parts */
export const card = (...parts) => make("div", { class: "history-card" }, ...parts);

/** @param {Element[]} cards */
export const grid = (cards) => make("div", { class: "history-grid" }, ...cards);

/** @param {string} text */
export const hint = (text) => make("p", { class: "hint" }, text);

/** @param {string} text */
export const nothingYet = (text = tr("Nothing yet. Finish a match and it will be here.")) =>
  make("p", { class: "history-empty" }, text);

/** @param {number | null} colour */
export const dot = (colour) => make("span", { class: "history-dot", "data-colour": colour ?? "" });

/**
 * A drop-down, which is hidden if there is nothing to choose.
 * @param {string} id
 * @param {string} label
 * @param {Labelled[]} options
 * @param {string} chosen
 * @param {(id: string) => void} onChoice
 */
export function picker(id, label, options, chosen, onChoice) {
  const select = make("select", { id }, ...options.map((each) => new Option(each.label, each.id)));
  select.value = chosen;
  select.addEventListener("change", () => onChoice(select.value));
  const field = make("div", { class: "field" }, make("label", { for: id }, label), select);
  field.hidden = options.length < 2;
  return field;
}

/** @param {HistoryPlayer} player A guest cannot be edited. */
export function editButton({ id, label, colour }) {
  if (colour === null) return "";
  const named = { id: "history-edit", "aria-label": tr("Edit {name}", { name: label }) };
  return button(tr("Edit"), () => editPerson(id, label), named);
}

/**
 * A button that ignores taps while its task is running, and says why if that fails.
 * @param {string} label
 * @param {() => Promise<unknown>} task
 */
export function taskButton(label, task) {
  const trouble = make("p", { role: "alert" });
  const element = button(label, async () => {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    trouble.remove();
    await task().catch((error) => {
      trouble.textContent = `${tr("That could not be done.")} ${reasonOf(error)}`;
      element.parentElement?.after(trouble);
    });
    element.ariaBusy = null;
  });
  return element;
}

/**
 * Replaces what an element holds, and gives the focus to the new control with the same id.
 * @param {Element} holder
 * @param {(Node | string)[]} parts
 */
export function refill(holder, ...parts) {
  const focused = document.activeElement;
  const hadFocus = focused?.id && holder.contains(focused);
  const unfolded = [...holder.querySelectorAll("details[id][open]")];
  holder.replaceChildren(...parts);
  for (const { id } of unfolded) document.getElementById(id)?.toggleAttribute("open", true);
  if (hadFocus) document.getElementById(focused.id)?.focus({ preventScroll: true });
}
