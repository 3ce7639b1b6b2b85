// The people whom this device knows, and every tab's copy of them.
/** @import {People} from "../ui/people.js" */
import { COLOURS } from "../ui/people.js";
import { parse, read, watch, write } from "./storage.js";

const VERSION = 1;
const changes = new EventTarget();
let people = storedPeople();

watch("people", () => {
  people = storedPeople();
  changes.dispatchEvent(new Event("change"));
});

/** Everybody, including those who were merged into somebody else. */
export const knownPeople = () => people;

/**
 * @param {People} changed Everybody.
 * @returns {boolean} Whether it was saved. Either way, it holds until the page is closed.
 */
export function storePeople(changed) {
  people = changed;
  changes.dispatchEvent(new Event("change"));
  const isNewer = parse(read("people"))?.version > VERSION;
  return !isNewer && write("people", JSON.stringify({ version: VERSION, people }));
}

/** @param {Record<string, string>} names By identity. Those already known keep their names. */
export function learnPeople(names) {
  if (Object.keys(names).some((id) => !people[id])) storePeople(withNewcomers(people, names));
}

/** @param {() => void} onChange */
export const onPeopleChange = (onChange) => changes.addEventListener("change", onChange);

/**
 * Each newcomer takes the colour that the fewest have.
 * @param {People} known
 * @param {Record<string, string>} names
 */
function withNewcomers(known, names) {
  const all = { ...known };
  for (const [id, name] of Object.entries(names)) {
    const present = Object.values(all).filter((person) => !person.same_as);
    const uses = COLOURS.map((colour) => present.filter((each) => each.colour === colour).length);
    all[id] ??= { name, colour: uses.indexOf(Math.min(...uses)), changed: 0 };
  }
  return all;
}

/** A damaged entry is left out. History still has that person's name, and gives it back. */
function storedPeople() {
  // Before there was a list of people, the settings held their names.
  const roster = parse(read("settings"))?.roster ?? {};
  const stored = parse(read("people"))?.people ?? withNewcomers({}, roster);
  const isWhole = (/** @type {any} */ person) =>
    typeof person?.name === "string" && COLOURS.includes(person.colour) && person.changed >= 0;
  return /** @type {People} */ (
    Object.fromEntries(Object.entries(stored).filter(([, person]) => isWhole(person)))
  );
}
