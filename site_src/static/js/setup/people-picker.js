// Picks a person: the recent ones are a tap away, and typing finds anybody else or adds them.
import { knownPeople } from "../store/summary.js";
import { button, make, reasonOf, setText, setUsable } from "../ui/dom.js";
import { tr } from "../ui/language.js";
import { PICTURES } from "../ui/people.js";
import { addPerson, cleanName, namedPeople } from "./people.js";

const MOST_OFFERED = 12;

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {string} id */
export function nameOf(id) {
  const { name, picture } = knownPeople()[id];
  const mark =
    picture === undefined ? "" : make("span", { "aria-hidden": "true" }, ` ${PICTURES[picture]}`);
  return make("span", {}, make("bdi", { class: "name" }, name), mark);
}

/**
 * @param {object} options
 * @param {(id: string) => void} options.onPick
 * @param {() => (string | undefined)[]} [options.taken] Those who are not offered.
 * @param {() => string} [options.whyNot] A sentence, while nobody can be picked.
 */
export function peoplePicker({ onPick, taken = () => [], whyNot = () => "" }) {
  const offers = make("div", { class: "chips" });
  const field = make("input", { type: "text", autocomplete: "off", enterkeyhint: "done" });
  const [label, news] = [make("span"), make("p", { class: "hint", role: "alert" })];

  /** @param {() => string} find */
  function pick(find) {
    try {
      if (whyNot()) throw new Error(whyNot());
      const id = find();
      field.value = "";
      onPick(id);
      draw();
      return true;
    } catch (error) {
      setText(news, reasonOf(error));
      return false;
    }
  }

  function add() {
    field.focus();
    return pick(() => addPerson(field.value));
  }

  function draw() {
    const typed = plain(cleanName(field.value));
    const free = namedPeople().filter(({ id }) => !taken().includes(id));
    const found = free.filter(({ name, away }) => (typed ? plain(name).includes(typed) : !away));
    if (typed) found.sort((a, b) => a.name.length - b.name.length);
    const focused = [...offers.children].indexOf(document.activeElement ?? offers);
    const chips = found.slice(0, MOST_OFFERED).map(({ id, colour }) => {
      const chip = button("", () => pick(() => id), { "data-colour": colour });
      chip.append(nameOf(id));
      setUsable(chip, !whyNot());
      return chip;
    });
    offers.replaceChildren(...chips);
    // Not the name field, which would bring up a phone's keyboard.
    if (focused >= 0) (chips[focused] ?? chips.at(-1) ?? adder).focus();
    const hasMore = free.length > MOST_OFFERED || free.some(({ away }) => away);
    setText(label, hasMore ? tr("Find somebody, or add them") : tr("Somebody new"));
    setText(news, whyNot());
  }

  // A name that was typed but not added would otherwise be lost when the form is sent.
  const addBeforeSending = (/** @type {Event} */ event) => {
    if (!field.value.trim() || add()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  field.addEventListener("input", () => {
    field.form?.addEventListener("submit", addBeforeSending, true);
    draw();
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    add();
  });
  const adder = button(tr("Add"), add);
  const row = make(
    "div",
    { class: "newcomer" },
    make("label", { class: "field" }, label, field),
    adder,
  );
  draw();
  return { element: make("div", { class: "people-picker" }, offers, row, news), draw };
}
