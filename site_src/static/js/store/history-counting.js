// Has the engine count matches, a moment at a time, so that the game can be played meanwhile.
/** @import {DatedMatch, HistoryEntry, Merged, StoredRecord, Unreadable} from "../engine/shapes.js" */
/** @import {Stored, Totals} from "./history-database.js" */
import { engine } from "../engine/client.js";
import { endRecount, needsRecount, pagesOfEntries, putEntries } from "./history-database.js";
import { learnPeople } from "./people.js";

const FEWEST_IN_A_BATCH = 8;

/**
 * The minutes that this device's clock is, or was, ahead of UTC.
 * @param {Date} when
 */
export const clockOffset = (when = new Date()) => -Math.trunc(when.getTimezoneOffset());

/**
 * @param {StoredRecord} record It may be anything, as the engine has not checked it yet.
 * @param {number | null} [offset] Without one, this device's time zone stands in.
 * @returns {DatedMatch}
 */
export const dated = (record, offset) => ({
  record,
  offset: offset ?? clockOffset(new Date(record?.started * 1000)),
});

/**
 * The engine deals with what it can of a batch, and is sent the rest again.
 * @template Item
 * @param {Item[]} items
 * @param {(batch: Item[], done: number) => Promise<number>} send Gives how many were dealt with.
 */
export async function inBatches(items, send) {
  let done = 0;
  let dealt = 0;
  while (done < items.length) {
    const size = FEWEST_IN_A_BATCH + Math.ceil(1.2 * dealt);
    dealt = await send(items.slice(done, done + size), done);
    done += dealt;
  }
}

/**
 * Puts matches with the same rules together, so that each box is solved only once.
 * @template {DatedMatch} Match
 * @param {Match[]} matches
 */
export function groupedByRules(matches) {
  /** @type {Map<string, Match[]>} */
  const groups = new Map();
  for (const match of matches) {
    const rules = JSON.stringify(match.record?.setup?.rules);
    if (!groups.has(rules)) groups.set(rules, []);
    groups.get(rules)?.push(match);
  }
  return [...groups.values()].flat();
}

/**
 * Has the engine compare each match with any stored or earlier one of its id. It stores nothing.
 * @template {DatedMatch} Match
 * @param {Match[]} matches
 * @param {(ids: string[]) => Promise<Stored[]>} lookUp
 * @param {(batch: Match[], held: StoredRecord[]) => Promise<Merged>} merge
 * @returns {Promise<HistoryEntry[]>} What to store. No two have the same id.
 */
export async function mergedEntries(matches, lookUp, merge) {
  /** @type {Map<string, HistoryEntry>} */
  const kept = new Map();
  await inBatches(matches, async (batch) => {
    const ids = batch.map(({ record }) => String(record?.id));
    const stored = await lookUp(ids.filter((id) => !kept.has(id)));
    const held = [...stored, ...ids.flatMap((id) => kept.get(id) ?? [])];
    const records = held.map(({ record }) => record).filter(({ log }) => log);
    const { verdicts, entries } = await merge(batch, records);
    for (const entry of entries) kept.set(entry.id, entry);
    return verdicts.length;
  });
  return [...kept.values()];
}

/**
 * What filing these records would store, and what it would set aside.
 * @param {StoredRecord[]} records
 * @param {(ids: string[]) => Promise<Stored[]>} lookUp
 */
export async function entriesFor(records, lookUp) {
  /** @type {Unreadable[]} */
  const unreadable = [];
  const all = records.map((record) => dated(record));
  const entries = await mergedEntries(all, lookUp, async (matches, held) => {
    const merged = await engine.call("history.file", { matches, held });
    unreadable.push(...merged.unreadable);
    return merged;
  });
  return { entries, unreadable };
}

/** @param {Totals} totals */
export function learnPeopleIn({ names }) {
  learnPeople(Object.fromEntries(Object.entries(names).map(([id, { name }]) => [id, name])));
}

/** @type {Promise<boolean> | null} */
let recounting = null;
/** @type {((done: number, count: number) => void) | undefined} */
let onRecountProgress;

/**
 * Gives an older version's matches today's tallies. It can be cut off, and goes on next time.
 * @param {typeof onRecountProgress} onProgress
 * @returns {Promise<boolean>} Whether there was anything to do.
 */
export function recountOlderMatches(onProgress = onRecountProgress) {
  onRecountProgress = onProgress;
  recounting ??= recount().finally(() => {
    recounting = null;
  });
  return recounting;
}

/** @param {Stored | undefined} stored */
const isUncounted = (stored) => stored !== undefined && stored.offset === undefined;

async function recount() {
  if (!(await needsRecount())) return false;
  /** @type {DatedMatch[]} */
  const uncounted = [];
  for await (const page of pagesOfEntries()) {
    uncounted.push(...page.filter(isUncounted).map(({ record }) => dated(record)));
  }
  await inBatches(groupedByRules(uncounted), async (matches, done) => {
    const wasCleared = !(await needsRecount());
    if (wasCleared) return uncounted.length - done;
    const { entries } = await engine.call("history.recount", { matches });
    // Meanwhile a match may have been filed again, or the history cleared.
    await putEntries(entries, { wanted: (_, old) => isUncounted(old) });
    onRecountProgress?.(done + entries.length, uncounted.length);
    return entries.length;
  });
  await endRecount();
  return true;
}
