// Adding, renaming and merging people. Each is an act of its own, and nothing else does any of them.
import { knownPeople, learnPeople, storePeople } from "../store/people.js";
import { make } from "../ui/dom.js";
import { formDialog } from "../ui/form-dialog.js";
import { notify } from "../ui/notices.js";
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
  if (!name) throw new Error("Type a name first.");
  if (length > most)
    throw new Error(`That name has ${length} characters, and the most is ${most}.`);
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
      `${namesake} already plays here. Tap that name, or add an initial for somebody else.`,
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
    make("label", { class: "field" }, `New name for ${name}`, field),
    make("p", { class: "hint" }, "They stay the same person, and keep all their matches."),
  ];
  return formDialog("Rename", parts, "Rename", () => {
    const namesake = personNamed(field.value);
    if (namesake && namesake.id !== id) {
      throw new Error(`${namesake.name} already plays here. If they are one person, use Merge.`);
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
  const field = make("select", {}, new Option("Choose somebody", ""), ...options);
  const outcome = `All of ${name}’s matches become theirs. This can’t be undone.`;
  const parts = [
    make("label", { class: "field" }, `${name} is really`, field),
    make("p", { class: "hint" }, others.length ? outcome : `Nobody else here could be ${name}.`),
  ];
  return formDialog("Merge", parts, "Merge", () => {
    if (!field.value) throw new Error(`Choose who ${name} really is.`);
    change(id, { same_as: field.value });
  });
}

/**
 * @param {string} id
 * @param {{name: string} | {same_as: string}} what
 */
function change(id, what) {
  const person = knownPeople()[id];
  // An import takes the later change, so this must be later even if the clock has gone back.
  const changed = Math.max(Math.floor(Date.now() / 1000), person.changed + 1);
  if (!storePeople({ ...knownPeople(), [id]: { ...person, ...what, changed } })) {
    notify("people", "That change could not be saved, so it lasts only until you close the page.");
  }
}
