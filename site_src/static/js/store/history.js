// Filing matches in History, and clearing it. Python decides what is kept, and counts it.
/** @import {StoredRecord, Unreadable} from "../engine/shapes.js" */
import { oneAtATime } from "../ui/tasks.js";
import { reasonOf } from "../ui/dom.js";
import { clearNotice, notify } from "../ui/notices.js";
import { askToKeep } from "./lasting.js";
import { sentences, tr } from "../ui/language.js";
import { setAside } from "./aside.js";
import { announce } from "./history-changes.js";
import { entriesFor, learnPeopleIn, recountOlderMatches } from "./history-counting.js";
import { clearEntries, putEntries, storedEntries, totalsAndEntries } from "./history-database.js";

export { recentRecords } from "./history-database.js";

/** @type {Map<string, StoredRecord>} What this tab has been asked to file, and has not managed to. */
export const notYetFiled = new Map();

/** Changes land in the order that they were asked for, however long each takes to count. */
const inTurn = oneAtATime();

/**
 * Once this resolves, each record is in History or set aside, and the caller may forget it.
 * A record with an empty log withdraws its match.
 * @param {StoredRecord[]} records
 */
export const fileRecords = (records) =>
  inTurn(async () => {
    if (!records.length) return;
    for (const record of records) notYetFiled.set(record?.id, record);
    const { entries, unreadable } = await entriesFor(records, storedEntries);
    await putEntries(entries);
    for (const record of records) notYetFiled.delete(record?.id);
    announce("filed");
    // This also counts any older version's matches, which the next personal best must know of.
    learnPeopleFromHistory();
    unreadable.forEach(keepAside);
  });

/** @param {Unreadable} unreadable */
function keepAside({ text, kind, cause }) {
  if (!setAside(text, kind, cause))
    throw new Error(tr("The browser’s storage is blocked or full."));
}

/**
 * Adds anybody whom only History knows to the device's people. It never fails. Those from a
 * version 1 database come only once the engine has counted their matches, so do not wait for it.
 */
export async function learnPeopleFromHistory() {
  const learn = async () => learnPeopleIn((await totalsAndEntries([])).totals);
  try {
    await learn();
    if (await recountOlderMatches()) await learn();
  } catch {
    // The History panel says what is wrong, when it is opened.
  }
}

export const clearHistory = () =>
  inTurn(async () => {
    await clearEntries();
    notYetFiled.clear();
  });

/**
 * @param {string} id
 * @returns {Promise<StoredRecord | undefined>}
 */
export const storedRecord = async (id) => (await storedEntries([id]))[0]?.record;

/**
 * @param {StoredRecord[]} records
 * @returns {Promise<boolean>} False if History could not take them, which the player is told.
 */
export async function fileOrSayWhy(records) {
  try {
    await fileRecords(records);
  } catch (error) {
    notify(
      "history",
      sentences(tr("The match could not be added to your history."), reasonOf(error)),
    );
    return false;
  }
  clearNotice("history");
  askToKeep();
  return true;
}
