// The people who can take a seat, and their names.
import { change, knownPeople, summary } from "../store/summary.js";
import { tr } from "../ui/language.js";
import { COLOURS } from "../ui/people.js";
import { randomHex } from "../ui/random.js";

const LONGEST_NAME = 24;
/** The engine drops these too: they are invisible, or reorder the sentence around a name. */
const UNWANTED = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu;
const byName = new Intl.Collator().compare;

/** Everybody with a name: recent players first, and then in order of name. */
export function namedPeople() {
  const recent = summary().recent_people;
  const place = (/** @type {string} */ id) =>
    recent.includes(id) ? recent.indexOf(id) : recent.length;
  return Object.entries(knownPeople())
    .filter(([, person]) => person.name && !person.same_as)
    .map(([id, person]) => ({ id, ...person }))
    .sort((a, b) => place(a.id) - place(b.id) || byName(a.name, b.name));
}

/** @param {string} typed */
export const cleanName = (typed) =>
  typed.normalize().replace(/\s/g, " ").replace(UNWANTED, "").replace(/ +/g, " ").trim();

/** @param {string} typed */
export function personNamed(typed) {
  const name = cleanName(typed).toLowerCase();
  return namedPeople().find((person) => person.name.toLowerCase() === name);
}

/**
 * @param {string} typed
 * @throws {Error} With a sentence for the player.
 */
export function checkedName(typed) {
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
 * They take the colour that the fewest have.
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
  const [id, present] = [randomHex(6), namedPeople().filter(({ away }) => !away)];
  const uses = COLOURS.map((colour) => present.filter((each) => each.colour === colour).length);
  change({ [`name|${id}`]: name, [`colour|${id}`]: uses.indexOf(Math.min(...uses)) });
  return id;
}
