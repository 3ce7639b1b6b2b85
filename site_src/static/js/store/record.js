// The one writer of the record. It empties the outbox into the database, and makes the summary.
/** @import {Facts, Tally} from "./database.js" */
import { engine } from "../engine/client.js";
import { clockOffset, soon, today } from "../ui/clock.js";
import { reasonOf } from "../ui/dom.js";
import { sentences, tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { namespace } from "../ui/site.js";
import { oneAtATime } from "../ui/tasks.js";
import { setAside } from "./aside.js";
import { combined, groupedByRules, ownFacts } from "./combining.js";
import {
  clearMatches,
  latestEntries,
  outdatedEntries,
  rowsWhere,
  storedPart,
  storeUpdate,
} from "./database.js";
import { outboxEvents, post, waitingItems } from "./outbox.js";
import { keys, load, write } from "./storage.js";
import { onRecordChange, replaceSummary, summary } from "./summary.js";

const RECOUNTED_AT_ONCE = 300;
const LATEST_IN_SUMMARY = 30;
/** In matches. */
const LONGEST_RUN = 1920;
const inTurn = oneAtATime();
const givenDiceSaves = () => [...keys("day:"), ...keys("challenge:")];

/** How far the counting of an earlier release's matches has got. */
export const recounting = document.createElement("progress");
recounting.hidden = true;

/**
 * Runs `work` with the record up to date, while no tab writes to it.
 * @template Result
 * @param {() => Promise<Result>} work
 * @returns {Promise<Result>}
 */
export function withRecord(work) {
  const task = async () => {
    await takeInWhatWaits();
    return work().finally(() => summariseIfStale());
  };
  return inTurn(async () => {
    await engine.caughtUp;
    // A page on plain http has no locks.
    return isSecureContext ? navigator.locks.request(`${namespace}record`, task) : task();
  });
}

export const sync = () => withRecord(async () => {});

/** @param {unknown} error */
export const whyNotSaved = (error) =>
  sentences(tr("Your history could not be saved."), reasonOf(error));

/** Keeps the record and its summary up to date from now on. */
export function keepInSync() {
  const syncOrSayWhy = () =>
    sync().then(
      () => clearNotice("record"),
      (error) => waitingItems().length && notify("record", whyNotSaved(error)),
    );
  outboxEvents.addEventListener("post", syncOrSayWhy);
  // A sleeping tab can wake on another day.
  document.addEventListener("visibilitychange", () => summary().made !== today() && syncOrSayWhy());
  syncOrSayWhy();
}

/** Resolves at once, unless the summary has to be made again before people and rules are known. */
export async function whenSummarised() {
  const isUpgrading = waitingItems().some(({ older }) => older);
  if (!isUpgrading && (summary().stamp || !(await storedPart("stamp").catch(() => "")))) return;
  await new Promise((done) => {
    onRecordChange(() => done(null));
    sync().then(done, done);
  });
}

async function takeInWhatWaits() {
  const stamp = await storedPart("stamp");
  if (!stamp && summary().stamp) await rebuildFromSummary();
  await recountOutdated();
  const items = waitingItems();
  if (!items.length) return;
  const played = items.flatMap(({ matches = [], offset, time }) =>
    matches.map((record) => ({ record, offset, revision: time })),
  );
  await keep(await combined("played", played));
  await summariseIfStale(items);
}

async function rebuildFromSummary() {
  if (summary().matches) {
    const text = tr(
      "This browser has cleared your past matches. The people and the house rules are still here. If you exported a copy, import it in History.",
    );
    notify("lost", text);
  }
  await clearMatches(await ownFacts());
  const saves = [load("match"), ...givenDiceSaves().map(load)];
  post({ matches: saves.filter((save) => save?.view?.result).map(({ record }) => record) });
}

/** It can be cut off, and goes on next time. */
async function recountOutdated() {
  const outdated = groupedByRules(await outdatedEntries());
  try {
    for (let done = 0; done < outdated.length; done += RECOUNTED_AT_ONCE) {
      Object.assign(recounting, { hidden: false, max: outdated.length, value: done });
      const batch = outdated.slice(done, done + RECOUNTED_AT_ONCE);
      await keep(await combined("stored", batch), batch);
      if (done === 0) await summariseIfStale();
    }
  } finally {
    recounting.hidden = true;
  }
}

/**
 * @param {Awaited<ReturnType<typeof combined>>} update
 * @param {Parameters<typeof storeUpdate>[1]} [replaced]
 */
async function keep(update, replaced) {
  for (const { text, kind, cause } of update.unreadable) {
    if (!setAside(text, kind, cause))
      throw new Error(tr("The browser’s storage is blocked or full."));
  }
  await storeUpdate(update, replaced);
}

/** @param {Parameters<typeof replaceSummary>[1]} takenIn */
async function summariseIfStale(takenIn = []) {
  const stamp = await storedPart("stamp");
  if (!stamp || (stamp === summary().stamp && summary().made === today())) return;
  const [facts, all] = [await ownFacts(), (await storedPart("totals")) ?? {}];
  const totals = {
    ...metRows(facts, all),
    ...rowsWhere(all, ([kind]) => ["totals", "days", "chase", "all"].includes(kind)),
  };
  const asked = { facts, totals, today: today(), offset: clockOffset() };
  const made = await summarised(asked, LATEST_IN_SUMMARY);
  const standing = Object.entries(facts).filter(([, [, value]]) => value !== null);
  replaceSummary({ ...made, facts: Object.fromEntries(standing), stamp, made: today() }, takenIn);
}

/**
 * It looks further back for as long as a run with no mistake does.
 * @param {{facts: Facts, totals: Tally, today: string, offset: number}} asked
 * @param {number} count How many of the latest matches to look at.
 * @returns {Promise<import("../engine/shapes.js").Summary>}
 */
async function summarised(asked, count) {
  const latest = await latestEntries(count, [soon()]);
  const made = await engine.call("summary.summarise", { ...asked, latest });
  const looksFurther =
    made.chase?.run_may_be_longer && latest.length === count && count < LONGEST_RUN;
  return looksFurther ? summarised(asked, 4 * count) : made;
}

/**
 * Who has met whom, for these people and for any who have been merged or removed.
 * @param {Facts} facts
 * @param {Tally} totals
 * @param {string[]} ids
 */
export function metRows(facts, totals, ids = []) {
  const keys = Object.keys(facts).filter((key) => /^(link|status)\|/.test(key));
  const wanted = new Set([...ids, ...keys.flatMap((key) => key.split("|"))]);
  return rowsWhere(totals, ([kind, id]) => kind === "met" && wanted.has(id));
}

/** It leaves no markers, so that a backup brings everything back. */
export const clearHistory = () =>
  withRecord(async () => {
    const kept = Object.entries(await ownFacts()).filter(
      ([key]) => !/^(deleted|seat|season)\|/.test(key),
    );
    await clearMatches(Object.fromEntries(kept));
    for (const key of givenDiceSaves()) if (load(key)?.view?.result) write(key, null);
  });
