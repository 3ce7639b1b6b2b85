// What the page knows of the record without Python. It is a cache, which record.js makes again.
/** @import {StoredSeat, Summary} from "../engine/shapes.js" */
/** @import {Facts} from "./database.js" */
import { config } from "../ui/site.js";
import { migrate } from "./migrate.js";
import { outboxEvents, post, waitingChanges } from "./outbox.js";
import { load, store, watch, write } from "./storage.js";

/**
 * `stamp` is the database's at the time, and `made` is the date.
 * @typedef {Summary & {facts: Facts, stamp: string, made: string}} StoredSummary
 * @typedef {{seats: StoredSeat[], answers: Record<string, string>}} LineUp
 */

/** @type {StoredSummary} */
const EMPTY = {
  people: {},
  recent_people: [],
  days: { streak: 0, longest: 0, lasts_until: "", first: "", marks: {} },
  bests: {},
  recent: [],
  chase: null,
  matches: 0,
  shared_matches: 0,
  last_was_shared: false,
  facts: {},
  stamp: "",
  made: "",
};
const events = new EventTarget();
let current = EMPTY;
/** @type {Record<string, any>} */
let changes = {};

migrate();
reload();
watch("summary", reload);
watch("outbox:", reload);
outboxEvents.addEventListener("post", reload);

function reload() {
  const stored = { ...EMPTY, ...load("summary") };
  changes = waitingChanges();
  const people = { ...stored.people };
  for (const [key, value] of Object.entries(changes)) {
    const [field, id] = key.split("|");
    if (["name", "colour", "picture"].includes(field)) {
      people[id] = { ...people[id], [field]: value };
    }
  }
  const samePeople = JSON.stringify(people) === JSON.stringify(current.people);
  const sameRecord = stored.stamp === current.stamp && stored.made === current.made;
  current = { ...stored, people: samePeople ? current.people : people };
  if (!samePeople) events.dispatchEvent(new Event("people"));
  if (!sameRecord) events.dispatchEvent(new Event("record"));
}

export const summary = () => current;

/**
 * @param {StoredSummary} made
 * @param {{key: import("./storage.js").Key}[]} takenIn Items of the outbox. Any sooner, and the page
 *   would for a moment know their people from neither place.
 */
export function replaceSummary(made, takenIn) {
  store("summary", made);
  for (const { key } of takenIn) write(key, null);
  reload();
}

/** Everybody, including those who were merged into somebody else. */
export const knownPeople = () => current.people;

/** @param {() => void} onChange */
export const onPeopleChange = (onChange) => events.addEventListener("people", onChange);

/** @param {() => void} onChange Called in every tab, once the change is in the database. */
export const onRecordChange = (onChange) => events.addEventListener("record", onChange);

/** @param {string} key */
export const fact = (key) => (key in changes ? changes[key] : current.facts[key]?.[1]);

/** @param {string} kind */
export function factsOfKind(kind) {
  const keys = Object.keys({ ...current.facts, ...changes });
  const ofKind = keys.filter((key) => key.startsWith(`${kind}|`) && fact(key) !== null);
  return Object.fromEntries(ofKind.map((key) => [key, fact(key)]));
}

/** @param {Record<string, unknown>} values By key. Null takes a fact away. */
export function change(values) {
  if (Object.keys(values).length) post({ changes: values });
}

/** @param {Record<string, unknown>} values Only those that differ are changed. */
export function remember(values) {
  const differing = Object.entries(values).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(fact(key) ?? null),
  );
  change(Object.fromEntries(differing));
}

/** @returns {string} The rules that "New game" plays under, as a link's query. */
export const houseRules = () => fact("rules") || config.rules;

/**
 * Who last played in this way, and what else it was told.
 * @param {string} way
 * @returns {LineUp | undefined}
 */
export const lineUp = (way) => structuredClone(fact(`line-up|${way}`));
