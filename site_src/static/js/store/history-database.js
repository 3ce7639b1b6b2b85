// The history in IndexedDB: every match, and running totals kept in the same transactions.
/** @import {IDBPDatabase, IDBPTransaction} from "idb" */
/** @import {HistoryEntry, StoredRecord} from "../engine/shapes.js" */
import { openDB } from "idb";
import { tr } from "../ui/language.js";
import { namespace } from "../ui/site.js";
import { replaceBests } from "./bests.js";

const VERSION = 3;
const TOTALS = "counts";
const VERSION_1_TOTALS = "all";
/** A key in the store of totals, until every match from an older version is counted again. */
const RECOUNT = "recount";
const SOLO_TOTALS = "totals|";
const PAGE = 500;

/** @typedef {HistoryEntry["counts"]} Tally */

/**
 * @typedef {object} Totals
 * @property {Tally} counts
 * @property {Record<string, {name: string, started: number}>} names Each person's latest name.
 */

/**
 * Until it is counted again, a match from version 2 has no `offset`, and one from version 1 has
 * no `counts` or `names` either.
 * @typedef {Pick<HistoryEntry, "id" | "started" | "record"> & Partial<HistoryEntry>} Stored
 */

/**
 * @typedef {object} Schema
 * @property {{key: string, value: Stored, indexes: {order: [number, string]}}} matches
 * @property {{key: string, value: Totals}} totals
 */

/**
 * @template {IDBTransactionMode} Mode
 * @typedef {IDBPTransaction<Schema, ("matches" | "totals")[], Mode>} Transaction
 */

/** @returns {Promise<IDBPDatabase<Schema>>} */
async function open() {
  try {
    return await openDB(`${namespace}history`, VERSION, { upgrade });
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "VersionError")) throw error;
    throw new Error(tr("A newer version of this site has saved it, so reload the page."), {
      cause: error,
    });
  }
}

/** @type {import("idb").OpenDBCallbacks<Schema>["upgrade"]} */
const upgrade = (database, oldVersion, _newVersion, transaction) => {
  if (oldVersion === 0) {
    const matches = database.createObjectStore("matches", { keyPath: "id" });
    matches.createIndex("order", ["started", "id"]);
    database.createObjectStore("totals");
  } else {
    transaction.objectStore("totals").delete(VERSION_1_TOTALS);
    transaction.objectStore("totals").put(noTotals(), RECOUNT);
  }
};

/**
 * Runs `work` in one transaction, which happens whole or not at all.
 * @template {IDBTransactionMode} Mode
 * @template T
 * @param {Mode} mode
 * @param {(transaction: Transaction<Mode>) => Promise<T>} work
 */
async function transact(mode, work) {
  const database = await open();
  const transaction = database.transaction(["matches", "totals"], mode);
  // It closes once the transaction ends, so a newer version in another tab can upgrade it.
  database.close();
  const ended = transaction.done.catch(() => {});
  try {
    const result = await work(transaction);
    await transaction.done;
    return result;
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // The browser has aborted it already.
    }
    await ended;
    // When storage is full, each request reports only that it was aborted.
    throw transaction.error ?? error;
  }
}

/** @returns {Totals} */
export const noTotals = () => ({ counts: {}, names: {} });

/**
 * A counter that comes to 0 is removed, and so is a row with no counters.
 * @param {Tally} counts
 * @param {Tally} tally
 * @param {1 | -1} sign
 */
export function addTally(counts, tally, sign = 1) {
  for (const [name, counters] of Object.entries(tally)) {
    counts[name] ??= {};
    const row = counts[name];
    for (const [counter, amount] of Object.entries(counters)) {
      row[counter] = (Object.hasOwn(row, counter) ? row[counter] : 0) + sign * amount;
      if (row[counter] === 0) delete row[counter];
    }
    if (Object.keys(row).length === 0) delete counts[name];
  }
}

/**
 * @param {Tally} counts
 * @param {(parts: string[]) => boolean} isWanted Given the parts of a row's name.
 * @returns {Tally}
 */
export const rowsWhere = (counts, isWanted) =>
  Object.fromEntries(Object.entries(counts).filter(([name]) => isWanted(name.split("|"))));

/**
 * Takes one entry's tally out of the totals, and puts another's in.
 * @param {Totals} totals
 * @param {Stored | undefined} old
 * @param {HistoryEntry} entry
 */
export function exchange({ counts, names }, old, entry) {
  addTally(counts, old?.counts ?? {}, -1);
  addTally(counts, entry.counts);
  for (const [id, name] of Object.entries(entry.names)) {
    const hasLaterName = names[id]?.started > entry.started;
    if (!hasLaterName) names[id] = { name, started: entry.started };
  }
}

/**
 * Stores entries in one transaction. One with an empty log withdraws its match.
 * @param {HistoryEntry[]} entries No two have the same id.
 * @param {object} [options]
 * @param {(entry: HistoryEntry, old: Stored | undefined) => boolean} [options.wanted]
 * @param {(done: number) => void} [options.onProgress] If it throws, nothing is stored.
 * @returns {Promise<Totals>} The totals afterwards.
 */
export async function putEntries(entries, { wanted = () => true, onProgress } = {}) {
  const after = await transact("readwrite", async (transaction) => {
    const matches = transaction.objectStore("matches");
    const totals = (await transaction.objectStore("totals").get(TOTALS)) ?? noTotals();
    const put = async (/** @type {HistoryEntry} */ entry) => {
      const old = await matches.get(entry.id);
      if (!wanted(entry, old)) return;
      exchange(totals, old, entry);
      await (entry.record.log ? matches.put(entry) : matches.delete(entry.id));
    };
    for (let start = 0; start < entries.length; start += PAGE) {
      const batch = entries.slice(start, start + PAGE);
      await Promise.all(batch.map(put));
      onProgress?.(start + batch.length);
    }
    await transaction.objectStore("totals").put(totals, TOTALS);
    return totals;
  });
  replaceBests(lowestSoloTotals(after.counts));
  return after;
}

/** @param {Tally} counts */
function lowestSoloTotals(counts) {
  /** @type {Record<string, number>} */
  const lowest = {};
  for (const [name, row] of Object.entries(counts)) {
    if (!name.startsWith(SOLO_TOTALS)) continue;
    const totals = Object.keys(row).map(Number);
    lowest[name.slice(SOLO_TOTALS.length)] = totals.reduce((one, other) => Math.min(one, other));
  }
  return lowest;
}

export async function clearEntries() {
  await transact("readwrite", async (transaction) => {
    await transaction.objectStore("matches").clear();
    await transaction.objectStore("totals").clear();
  });
  replaceBests({});
}

export const needsRecount = () =>
  transact("readonly", async (each) => (await each.objectStore("totals").count(RECOUNT)) > 0);

export const endRecount = () =>
  transact("readwrite", (each) => each.objectStore("totals").delete(RECOUNT));

/**
 * @param {Transaction<"readonly">} transaction
 * @param {string[]} ids
 */
async function entriesIn(transaction, ids) {
  const found = await Promise.all(ids.map((id) => transaction.objectStore("matches").get(id)));
  return found.filter((entry) => entry !== undefined);
}

/**
 * Those of these ids that are stored.
 * @param {string[]} ids
 */
export const storedEntries = (ids) => transact("readonly", (each) => entriesIn(each, ids));

/**
 * Read together, so that a match being filed is in both or in neither.
 * @param {string[]} ids
 */
export const totalsAndEntries = (ids) =>
  transact("readonly", async (transaction) => ({
    totals: (await transaction.objectStore("totals").get(TOTALS)) ?? noTotals(),
    stored: await entriesIn(transaction, ids),
  }));

/**
 * Oldest first, a page at a time.
 * @param {number} since The earliest start, in seconds since 1970.
 */
export async function* pagesOfEntries(since = 0) {
  let range = IDBKeyRange.lowerBound([since]);
  while (true) {
    const page = await transact("readonly", (transaction) =>
      transaction.objectStore("matches").index("order").getAll(range, PAGE),
    );
    const last = page.at(-1);
    if (!last) return;
    yield page;
    range = IDBKeyRange.lowerBound([last.started, last.id], true);
  }
}

/**
 * Newest first.
 * @param {number} count
 * @param {StoredRecord} [before] The last one of the page before.
 */
export const recentRecords = (count, before) =>
  transact("readonly", async (transaction) => {
    const range = before && IDBKeyRange.upperBound([before.started, before.id], true);
    const records = [];
    for await (const { value } of transaction
      .objectStore("matches")
      .index("order")
      .iterate(range, "prev")) {
      records.push(value.record);
      if (records.length === count) break;
    }
    return records;
  });
