// Adding, renaming and merging people, and their pictures. Each is an act of its own.
import { knownPeople, learnPeople, storePeople } from "../store/people.js";
import { make } from "../ui/dom.js";
import { formDialog } from "../ui/form-dialog.js";
import { tr } from "../ui/language.js";
import { notify } from "../ui/notices.js";
import { PICTURES } from "../ui/people.js";
import { randomHex } from "../ui/random.js";

const LONGEST_NAME = 24;
/** The engine drops these too: they are invisible, or reorder the sentence around a name. */
const UNWANTED = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu;

/** Everybody who can take a seat, in order of name. */
export function presentPeople() {
  return Object.entries(knownPeople())
    .filter(([, person]) => !person.same_as)
    .map(([id, person]) => ({ id, ...person }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** @param {string} typed */
const cleanName = (typed) =>
  typed.normalize().replace(/\s/g, " ").replace(UNWANTED, "").replace(/ +/g, " ").trim();

/** @param {string} typed */
export function personNamed(typed) {
  const name = cleanName(typed).toLowerCase();
  return presentPeople().find((person) => person.name.toLowerCase() === name);
}

/**
 * @param {string} typed
 * @throws {Error} With a sentence for the player.
 */
function checkedName(typed) {
  const name = cleanName(typed);
  const [length, most] = [[...name].length, LONGEST_NAME];
  if (!name) throw new Error(tr("Type a name first."));
  if (length > most)
    throw new Error(
      tr("That name is too long: its length is {length}, and the most is {most}.", {
        length,
        most,
      }),
    );
  return name;
}

/**
 * @param {string} typed
 * @returns {string} Their identity.
 * @throws {Error} With a sentence for the player.
 */
export function addPerson(typed) {
  const name = checkedName(typed);
  const namesake = personNamed(name)?.name;
  if (namesake) {
    throw new Error(
      tr("{namesake} already plays here. Tap that name, or add an initial for somebody else.", {
        namesake,
      }),
    );
  }
  const id = randomHex(6);
  learnPeople({ [id]: name });
  return id;
}

/** @param {string} id */
export function renamePerson(id) {
  const { name } = knownPeople()[id];
  const field = make("input", { type: "text", autocomplete: "off", value: name });
  const parts = [
    make("label", { class: "field" }, tr("New name for {name}", { name }), field),
    make("p", { class: "hint" }, tr("They stay the same person, and keep all their matches.")),
  ];
  return formDialog(tr("Rename"), parts, tr("Rename"), () => {
    const namesake = personNamed(field.value);
    if (namesake && namesake.id !== id) {
      throw new Error(
        tr("{name} already plays here. If they are one person, use Merge.", {
          name: namesake.name,
        }),
      );
    }
    change(id, { name: checkedName(field.value) });
  });
}

/**
 * @param {string} id
 * @param {string[]} rivals Those who have played against them, and so must be somebody else.
 */
export function mergePerson(id, rivals = []) {
  const { name } = knownPeople()[id];
  const others = presentPeople().filter((other) => other.id !== id && !rivals.includes(other.id));
  const options = others.map((other) => new Option(other.name, other.id));
  const field = make("select", {}, new Option(tr("Choose somebody"), ""), ...options);
  const outcome = tr("All of {name}’s matches become theirs. This can’t be undone.", { name });
  const nobody = tr(
    "Nobody else here could be {name}. People who sit at one table, or have played each other, can’t be merged.",
    { name },
  );
  const parts = [
    make("label", { class: "field" }, tr("{name} is really", { name }), field),
    make("p", { class: "hint" }, others.length ? outcome : nobody),
  ];
  return formDialog(tr("Merge"), parts, tr("Merge"), () => {
    if (!field.value) throw new Error(tr("Choose who {name} really is.", { name }));
    change(id, { same_as: field.value });
  });
}

/** @param {string} id */
export function choosePicture(id) {
  const { name, picture } = knownPeople()[id];
  const radios = PICTURES.map((_, index) =>
    make("input", { type: "radio", name: "picture", value: index }),
  );
  if (picture !== undefined) radios[picture].checked = true;
  const options = radios.map((radio, index) =>
    make("label", {}, radio, make("span", {}, PICTURES[index])),
  );
  const legend = make("legend", {}, tr("A picture for {name}", { name }));
  const field = make("fieldset", { class: "picture-options" }, legend, ...options);
  return formDialog(tr("Picture"), [field], tr("That one"), () => {
    const chosen = radios.findIndex((radio) => radio.checked);
    if (chosen < 0) throw new Error(tr("Tap a picture first."));
    change(id, { picture: chosen });
  });
}

/**
 * @param {string} id
 * @param {{name: string} | {same_as: string} | {picture: number}} what
 */
function change(id, what) {
  const person = knownPeople()[id];
  // An import takes the later change, so this must be later even if the clock has gone back.
  const changed = Math.max(Math.floor(Date.now() / 1000), person.changed + 1);
  if (!storePeople({ ...knownPeople(), [id]: { ...person, ...what, changed } })) {
    notify(
      "people",
      tr("That change could not be saved, so it lasts only until you close the page."),
    );
  }
}
