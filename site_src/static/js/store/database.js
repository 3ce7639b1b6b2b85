// The record in IndexedDB: its matches, its facts, and the sum of the matches' tallies.
/** @import {IDBPDatabase, IDBPTransaction} from "idb" */
/** @import {CombinedFacts, HistoryEntry, StoredRecord} from "../engine/shapes.js" */
import { openDB } from "idb";
import { tr } from "../ui/language.js";
import { randomHex } from "../ui/random.js";
import { config, namespace } from "../ui/site.js";

const VERSION = 4;
const PAGE = 500;

/** @typedef {HistoryEntry["counts"]} Tally */
/** @typedef {CombinedFacts["facts"]} Facts */
/** @typedef {{record: StoredRecord, counts?: Tally, offset?: number} & ({id: string} | {key: string})} Outdated */

/**
 * `stamp` is new with every write.
 * @typedef {{facts: Facts, totals: Tally, stamp: string}} Parts
 */

/**
 * `matches` is the store of versions 1 to 3, which empties as its matches are counted again.
 * @typedef {object} Schema
 * @property {{key: string, value: HistoryEntry, indexes: {id: string, order: [number, string], edition: number}}} entries
 * @property {{key: keyof Parts, value: any}} parts
 * @property {{key: string, value: Outdated}} matches
 */

const STORES = /** @type {const} */ (["entries", "parts", "matches"]);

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

/** @type {import("idb").OpenDBCallbacks<any>["upgrade"]} */
const upgrade = async (database, oldVersion, _newVersion, transaction) => {
  const entries = database.createObjectStore("entries", { keyPath: "key" });
  entries.createIndex("id", "record.id");
  entries.createIndex("order", ["record.started", "key"]);
  entries.createIndex("edition", "edition");
  const parts = database.createObjectStore("parts");
  if (oldVersion === 0) return void database.createObjectStore("matches");
  parts.put((await transaction.objectStore("totals").get("counts"))?.counts ?? {}, "totals");
  parts.put("upgraded", "stamp");
  database.deleteObjectStore("totals");
};

/**
 * Runs `work` in one transaction, which happens whole or not at all.
 * @template {IDBTransactionMode} Mode
 * @template T
 * @param {Mode} mode
 * @param {(transaction: IDBPTransaction<Schema, typeof STORES, Mode>) => Promise<T>} work
 */
async function transact(mode, work) {
  const database = await open();
  const transaction = database.transaction(STORES, mode);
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

/**
 * A counter that comes to 0 is removed, and so is a row with no counters.
 * @param {Tally} totals
 * @param {Tally} tally
 * @param {1 | -1} sign
 */
export function addTally(totals, tally = {}, sign = 1) {
  for (const [name, counters] of Object.entries(tally)) {
    const row = (totals[name] ??= {});
    for (const [counter, amount] of Object.entries(counters)) {
      row[counter] = (Object.hasOwn(row, counter) ? row[counter] : 0) + sign * amount;
      if (row[counter] === 0) delete row[counter];
    }
    if (sign < 0 && Object.keys(row).length === 0) delete totals[name];
  }
}

/**
 * @param {Tally} totals
 * @param {(parts: string[]) => boolean} isWanted Given the parts of a row's name.
 * @returns {Tally}
 */
export const rowsWhere = (totals, isWanted) =>
  Object.fromEntries(Object.entries(totals).filter(([name]) => isWanted(name.split("|"))));

/**
 * @template {keyof Parts} Name
 * @param {Name} name
 * @returns {Promise<Parts[Name] | undefined>}
 */
export const storedPart = (name) =>
  transact("readonly", (each) => each.objectStore("parts").get(name));

/**
 * @param {{facts: Facts, entries: HistoryEntry[]}} update No two entries have one key.
 * @param {Outdated[]} replaced
 * @param {(done: number) => void} [onProgress] If it throws, nothing is stored.
 */
export const storeUpdate = ({ facts, entries }, replaced = [], onProgress) =>
  transact("readwrite", async (transaction) => {
    const [stored, parts] = [transaction.objectStore("entries"), transaction.objectStore("parts")];
    await Promise.all([parts.put(facts, "facts"), parts.put(randomHex(6), "stamp")]);
    if (!entries.length && !replaced.length) return;
    const totals = (await parts.get("totals")) ?? {};
    /** @param {Outdated} old */
    const remove = async (old) => {
      const [store, key] =
        "key" in old ? [stored, old.key] : [transaction.objectStore("matches"), old.id];
      addTally(totals, (await store.get(key))?.counts, -1);
      await store.delete(key);
    };
    /** @param {HistoryEntry} entry */
    const put = async (entry) => {
      addTally(totals, (await stored.get(entry.key))?.counts, -1);
      addTally(totals, entry.counts);
      await stored.put(entry);
    };
    await Promise.all(replaced.map(remove));
    for (let start = 0; start < entries.length; start += PAGE) {
      onProgress?.(start);
      await Promise.all(entries.slice(start, start + PAGE).map(put));
    }
    await parts.put(totals, "totals");
  });

/** @param {Facts} facts Those that stay. */
export const clearMatches = (facts) =>
  transact("readwrite", async (transaction) => {
    await Promise.all(STORES.map((name) => transaction.objectStore(name).clear()));
    const parts = transaction.objectStore("parts");
    await Promise.all([parts.put(facts, "facts"), parts.put(randomHex(6), "stamp")]);
  });

/**
 * The matches that an earlier release counted.
 * @returns {Promise<Outdated[]>}
 */
export const outdatedEntries = () =>
  transact("readonly", async (transaction) => {
    const earlier = IDBKeyRange.upperBound(config.tally_edition, true);
    const counted = await transaction.objectStore("entries").index("edition").getAll(earlier);
    return [...(await transaction.objectStore("matches").getAll()), ...counted];
  });

/** @param {string[]} ids Of records. */
export const entriesWithIds = (ids) =>
  transact("readonly", async (transaction) => {
    const byId = transaction.objectStore("entries").index("id");
    return (await Promise.all(ids.map((id) => byId.getAll(id)))).flat();
  });

/** @param {string[]} keys */
export const entriesWithKeys = (keys) =>
  transact("readonly", async (transaction) => {
    const found = await Promise.all(keys.map((key) => transaction.objectStore("entries").get(key)));
    return found.filter((entry) => entry !== undefined);
  });

/** @param {{record: StoredRecord, deleted?: boolean}} entry */
export const isCounted = ({ record, deleted }) => record.log !== "" && !deleted;

/** Oldest first, a page at a time, from those that began between two times in seconds. */
export async function* pagesOfEntries(since = 0, until = Infinity) {
  /** @type {IDBValidKey} */
  let after = [since];
  while (true) {
    const range = IDBKeyRange.bound(after, [until], true);
    /** @type {HistoryEntry[]} */
    const page = await transact("readonly", (transaction) =>
      transaction.objectStore("entries").index("order").getAll(range, PAGE),
    );
    const last = page.at(-1);
    if (!last) return;
    yield page;
    after = [last.record.started, last.key];
  }
}

/**
 * Newest first, and only those that count.
 * @param {number} count
 * @param {[started: number, key?: string]} before
 */
export const latestEntries = (count, before = [Infinity]) =>
  transact("readonly", async (transaction) => {
    const inOrder = transaction.objectStore("entries").index("order");
    const entries = [];
    for await (const { value } of inOrder.iterate(IDBKeyRange.upperBound(before, true), "prev")) {
      if (isCounted(value) && entries.push(value) === count) break;
    }
    return entries;
  });
