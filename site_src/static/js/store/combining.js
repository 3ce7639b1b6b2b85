// Has the engine combine the record with what arrives, a moment at a time, so that play can go on.
// Nothing here stores anything.
/** @import {Arrival, Calls, HistoryEntry, Unreadable} from "../engine/shapes.js" */
/** @import {Facts} from "./database.js" */
import { engine } from "../engine/client.js";
import { clockOffset, now } from "../ui/clock.js";
import { randomHex } from "../ui/random.js";
import { entriesWithIds, entriesWithKeys, storedPart } from "./database.js";
import { waitingChanges, waitingItems } from "./outbox.js";
import { summary } from "./summary.js";

const FEWEST_IN_A_BATCH = 8;

/** @typedef {Calls["filing.combine_matches"]["request"]["origin"]} Origin */
/** @typedef {Partial<Arrival> & Pick<Arrival, "record">} Match The engine has not checked it. */

/** The summary has a copy, for when the browser has cleared the database alone. */
export const ownFacts = async () => (await storedPart("facts")) ?? summary().facts;

/**
 * @param {Facts} ours
 * @param {Facts} theirs
 * @param {boolean} withMatches
 */
export function combinedFacts(ours, theirs, withMatches) {
  const older = waitingItems().flatMap((item) => item.older ?? []);
  const you = withMatches ? randomHex(6) : "";
  const changes = waitingChanges();
  return engine.call("filing.combine_facts", { ours, theirs, older, changes, now: now(), you });
}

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
 * @template {Match} Each
 * @param {Each[]} matches
 */
export function groupedByRules(matches) {
  /** @type {Map<string, Each[]>} */
  const groups = new Map();
  for (const match of matches) {
    const rules = JSON.stringify(match.record?.setup?.rules);
    if (!groups.has(rules)) groups.set(rules, []);
    groups.get(rules)?.push(match);
  }
  return [...groups.values()].flat();
}

/**
 * What to store, once these have arrived and the outbox's changes are made.
 * @param {Origin} origin
 * @param {Match[]} matches
 * @param {Facts} theirs
 * @param {(done: number) => void} [onProgress]
 */
export async function combined(origin, matches, theirs = {}, onProgress) {
  const { facts, to_count_again } = await combinedFacts(
    await ownFacts(),
    theirs,
    matches.length > 0,
  );
  /** @type {Map<string, HistoryEntry[]>} By their records' ids, the latest last. */
  const kept = new Map();
  /** @type {Unreadable[]} */
  const unreadable = [];
  const effects = { added: 0, corrected: 0, deleted: 0 };

  /**
   * @param {Origin} origin
   * @param {Match[]} batch
   */
  async function send(origin, batch) {
    const ids = [...new Set(batch.map(({ record }) => String(record?.id)))];
    const held = [...(await entriesWithIds(ids)), ...ids.flatMap((id) => kept.get(id) ?? [])];
    const arrivals = batch.map(({ record, offset, revision = 0, owner = "", number = 0 }) => {
      offset ??= clockOffset(record?.started * 1000);
      return { record, offset, revision, owner, number };
    });
    const reply = await engine.call("filing.combine_matches", { arrivals, origin, held, facts });
    Object.assign(facts, reply.names);
    unreadable.push(...reply.unreadable);
    for (const effect of reply.effects) effects[effect] += 1;
    for (const entry of reply.entries) {
      kept.set(entry.record.id, [...(kept.get(entry.record.id) ?? []), entry]);
    }
    return reply.done;
  }

  await inBatches(matches, (batch, done) => {
    onProgress?.(done);
    return send(origin, batch);
  });
  await inBatches(await entriesWithKeys(to_count_again), (batch) => send("stored", batch));
  const entries = new Map([...kept.values()].flat().map((entry) => [entry.key, entry]));
  return { facts, entries: [...entries.values()], unreadable, effects };
}
