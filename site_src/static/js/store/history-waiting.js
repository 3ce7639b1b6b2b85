// History as it will be once the matches that have ended, but are not stored yet, are filed.
/** @import {DatedMatch, HistoryEntry, StoredRecord} from "../engine/shapes.js" */
/** @import {Stored, Totals} from "./history-database.js" */
import { dated, entriesFor } from "./history-counting.js";
import {
  exchange,
  noTotals,
  pagesOfEntries,
  storedEntries,
  totalsAndEntries,
} from "./history-database.js";
import { notYetFiled } from "./history.js";
import { names, parse, read, write } from "./storage.js";

/**
 * @typedef {object} Waiting
 * @property {() => StoredRecord[] | Promise<StoredRecord[]>} records Later ones replace earlier.
 * @property {() => unknown} forget
 */

/**
 * @typedef {object} Snapshot
 * @property {Totals} totals With the unfiled matches.
 * @property {HistoryEntry[]} unfiled They replace any stored matches with their ids.
 * @property {unknown} problem Why the stored matches could not be read, if they could not.
 */

const daySaves = () =>
  names("day:")
    .map((name) => ({ name, save: parse(read(name)) }))
    .filter(({ save }) => save?.unfiled?.length);

/**
 * Adds what is waiting in rooms and on days' boxes.
 * @param {Waiting} onTheTable
 * @returns {Waiting}
 */
export const everywhere = (onTheTable) => ({
  async records() {
    const last = await onTheTable.records();
    return [...daySaves().flatMap(({ save }) => save.unfiled), ...notYetFiled.values(), ...last];
  },
  forget() {
    for (const { name } of daySaves()) write(name, null);
    return onTheTable.forget();
  },
});

/**
 * @param {Waiting} waiting
 * @returns {Promise<Snapshot>} Even if storage cannot be read.
 */
export async function snapshotWith(waiting) {
  const lookUp = (/** @type {string[]} */ ids) => storedEntries(ids).catch(() => []);
  const { entries: unfiled } = await entriesFor(await waiting.records(), lookUp);
  let problem;
  const { totals, stored } = await totalsAndEntries(unfiled.map(({ id }) => id)).catch((error) => {
    problem = error;
    return { totals: noTotals(), stored: /** @type {Stored[]} */ ([]) };
  });
  for (const entry of unfiled) {
    const old = stored.find(({ id }) => id === entry.id);
    exchange(totals, old, entry);
  }
  return { totals, unfiled, problem };
}

/**
 * Every match, a page at a time: the stored ones from the oldest, and then the unfiled.
 * @param {Snapshot} snapshot
 * @param {number} since The earliest start, in seconds since 1970.
 * @returns {AsyncGenerator<Stored[]>}
 */
export async function* pagesOf({ unfiled, problem }, since = 0) {
  const replaced = new Set(unfiled.map(({ id }) => id));
  if (!problem) {
    for await (const page of pagesOfEntries(since)) {
      yield page.filter(({ id }) => !replaced.has(id));
    }
  }
  yield unfiled.filter(({ record, started }) => record.log && started >= since);
}

/**
 * @param {Stored[]} page
 * @returns {DatedMatch[]}
 */
export const datedMatches = (page) => page.map(({ record, offset }) => dated(record, offset));
