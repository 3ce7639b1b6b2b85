// What is on its way to the record. Posting needs neither Python nor the database, so it is instant.
/** @import {OlderStorage, StoredRecord} from "../engine/shapes.js" */
import { clockOffset, now } from "../ui/clock.js";
import { randomHex } from "../ui/random.js";
import { keys, load, store } from "./storage.js";

/**
 * @typedef {object} Item
 * @property {StoredRecord[]} [matches] One with an empty log withdraws its match.
 * @property {Record<string, unknown>} [changes] New values for facts, by key.
 * @property {OlderStorage} [older]
 */

export const outboxEvents = new EventTarget();

/**
 * Each item has a key of its own, so that two tabs cannot write over each other's.
 * @param {Item} item
 * @returns {boolean} Whether it will outlast the page.
 */
export function post(item) {
  const number = Number(keys("outbox:").at(-1)?.split(":")[1] ?? 0) + 1;
  const key = `${`${number}`.padStart(9, "0")}:${randomHex(4)}`;
  const saved = store(`outbox:${key}`, { ...item, time: now(), offset: clockOffset() });
  outboxEvents.dispatchEvent(new Event("post"));
  return saved;
}

/** In the order of posting. */
export const waitingItems = () =>
  keys("outbox:").map((key) => ({
    key,
    .../** @type {Item & {time: number, offset: number}} */ (load(key)),
  }));

/** @returns {Record<string, any>} */
export const waitingChanges = () =>
  Object.assign({}, ...waitingItems().map(({ changes }) => changes));

export const waitingMatches = () => waitingItems().flatMap(({ matches }) => matches ?? []);
