// Filing matches in History, and reading them back. Python decides what is kept, and counts it.
/** @import {StoredRecord} from "../engine/shapes.js" */
import { announce } from "./history-changes.js";
import { entriesFor, recountFirstVersion } from "./history-counting.js";
import { clearEntries, putEntries, storedEntries, transact } from "./history-database.js";

/** @type {Map<string, StoredRecord>} What this tab has been asked to file, and has not managed to. */
export const notYetFiled = new Map();

/** @type {Promise<unknown>} */
let changing = Promise.resolve();

/**
 * Changes land in the order that they were asked for, however long each takes to count.
 * @param {() => Promise<void>} change
 */
function inTurn(change) {
  const done = changing.then(change);
  changing = done.catch(() => {});
  return done;
}

/**
 * Each replaces the stored record with its id, and an empty log withdraws it. The one exception is
 * a later attempt at a day's box.
 * @param {StoredRecord[]} records
 */
export const fileRecords = (records) =>
  inTurn(async () => {
    if (!records.length) return;
    for (const record of records) notYetFiled.set(record.id, record);
    const held = (await storedEntries(records.map(({ id }) => id))).map(({ record }) => record);
    await putEntries(await entriesFor(records, held));
    for (const { id } of records) notYetFiled.delete(id);
    announce("filed");
    // The next "personal best" must know of the old matches. History reports any failure.
    recountFirstVersion().catch(() => {});
  });

export const clearHistory = () =>
  inTurn(async () => {
    await clearEntries();
    notYetFiled.clear();
    announce("cleared");
  });

/**
 * @param {string} id
 * @returns {Promise<StoredRecord | undefined>}
 */
export const storedRecord = async (id) => (await storedEntries([id]))[0]?.record;

/**
 * Newest first.
 * @param {number} count
 * @param {StoredRecord} [before] The last one of the page before.
 */
export const recentRecords = (count, before) =>
  transact("readonly", async (transaction) => {
    const range = before && IDBKeyRange.upperBound([before.started, before.id], true);
    const records = [];
    let cursor = await transaction.objectStore("matches").index("order").openCursor(range, "prev");
    for (; cursor && records.length < count; cursor = await cursor.continue()) {
      records.push(cursor.value.record);
    }
    return records;
  });
