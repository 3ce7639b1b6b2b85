// Export and import, in batches. An import changes nothing until every match has been checked.
/** @import {FileMatch, FilePlace, HistoryEntry, Merged, StoredRecord} from "../engine/shapes.js" */
import { engine } from "../engine/client.js";
import { announce } from "./history-changes.js";
import { clockOffset, inBatches } from "./history-counting.js";
import { entriesAfter, putEntries, storedEntries } from "./history-database.js";

const WINDOW_BYTES = 128 * 1024;
const BATCH = 500;

/**
 * Called between batches. It cancels the import by throwing.
 * @typedef {(stage: "reading" | "checking" | "saving", done: number, count: number) => void} Watch
 */

/**
 * @param {StoredRecord[]} unfiled They replace any stored matches with their ids.
 * @param {boolean} withStored
 * @returns {Promise<{files: Blob[], count: number}>} More than one file, if one would be too large.
 */
export async function exportFiles(unfiled, withStored) {
  /** @type {Blob[][]} */
  const files = [[]];
  let [size, count] = [0, 0];
  const write = async (/** @type {StoredRecord[]} */ records, last = false) => {
    const written = await engine.call("history.write", { records, size, last });
    const [first, ...others] = written.texts.map((text) => new Blob([text]));
    files.at(-1)?.push(first);
    files.push(...others.map((start) => [start]));
    [size, count] = [written.size, count + records.length];
  };
  const replaced = new Set(unfiled.map(({ id }) => id));
  let page = withStored ? await entriesAfter(BATCH) : [];
  for (; page.length; page = await entriesAfter(BATCH, page.at(-1))) {
    await write(page.filter(({ id }) => !replaced.has(id)).map(({ record }) => record));
  }
  await write(
    unfiled.filter(({ log }) => log),
    true,
  );
  return { files: files.map((parts) => new Blob(parts)), count };
}

/**
 * An entry, with the log of the stored match that it was judged against.
 * @typedef {{entry: HistoryEntry, was?: string}} Checked
 */

/**
 * A list that waits as a blob, which the browser keeps out of the tab's memory.
 * @param {unknown[]} items
 */
const putAway = (items) => new Blob([JSON.stringify(items)]);
const fetchBack = async (/** @type {Blob} */ blob) => JSON.parse(await blob.text());

/**
 * @param {Blob} file
 * @param {Watch} watch
 */
export async function importFile(file, watch) {
  const { parts, count, repeated } = await readMatches(file, watch);
  /** @type {Record<Merged["verdicts"][number], number>} */
  const outcome = { taken: 0, earlier: 0, same: 0, different: 0, empty: 0 };
  /** @type {Blob[]} */
  const checked = [];
  let [done, kept] = [0, 0];
  for (const part of parts) {
    /** @type {FileMatch[]} */
    const matches = await fetchBack(part);
    const held = await recordsHeld(matches, repeated);
    /** @type {Map<string, Checked>} */
    const found = new Map();
    const send = (/** @type {FileMatch[]} */ batch) =>
      engine.call("history.merge", {
        matches: batch,
        held: batch.flatMap(({ id }) => found.get(id)?.entry.record ?? held.get(id) ?? []),
        offset: clockOffset(),
      });
    for await (const { verdicts, entries } of inBatches(matches, send)) {
      for (const verdict of verdicts) outcome[verdict]++;
      for (const entry of entries) {
        found.set(entry.id, { entry, was: held.get(entry.id)?.log });
        if (repeated.has(entry.id)) repeated.set(entry.id, JSON.stringify(entry.record));
      }
      watch("checking", (done += verdicts.length), count);
    }
    checked.push(putAway([...found.values()]));
    kept += found.size;
  }
  const overtaken = await save(checked, (saved) => watch("saving", saved, kept));
  announce("imported");
  return { ...outcome, taken: outcome.taken - overtaken, different: outcome.different + overtaken };
}

/**
 * The copies that these matches must be merged with.
 * @param {FileMatch[]} matches
 * @param {Map<string, string>} repeated
 * @returns {Promise<Map<string, StoredRecord>>}
 */
async function recordsHeld(matches, repeated) {
  const stored = (await storedEntries(matches.map(({ id }) => id))).map(({ record }) => record);
  const earlier = matches.flatMap(({ id }) => JSON.parse(repeated.get(id) || "[]"));
  return new Map([...stored, ...earlier].map((record) => [record.id, record]));
}

/**
 * @param {Blob[]} checked
 * @param {(saved: number) => void} onProgress
 * @returns {Promise<number>} How many were left out, as they were filed while they were checked.
 */
async function save(checked, onProgress) {
  /** @type {Map<string, string | undefined>} */
  let judged = new Map();
  let [saved, overtaken] = [0, 0];
  async function* batches() {
    for (const part of checked) {
      /** @type {Checked[]} */
      const batch = await fetchBack(part);
      judged = new Map(batch.map(({ entry, was }) => [entry.id, was]));
      yield batch.map(({ entry }) => entry);
      onProgress((saved += batch.length));
    }
  }
  await putEntries(batches(), ({ id }, old) => {
    const untouched = !old || old.record.log === judged.get(id);
    overtaken += Number(!untouched);
    return untouched;
  });
  return overtaken;
}

/**
 * `parts` are grouped by their rules, so that each box is solved once. `repeated` has the ids that
 * come more than once, each with room for the text of the copy that is winning.
 * @param {Blob} file
 * @param {Watch} watch
 */
async function readMatches(file, watch) {
  /** @type {Map<string, {full: Blob[], rest: FileMatch[]}>} */
  const groups = new Map();
  /** @type {Map<string, string>} */
  const repeated = new Map();
  const seen = new Set();
  /** @type {FilePlace | null} */
  let place = null;
  let [offset, width] = [0, WINDOW_BYTES];
  do {
    const bytes = new Uint8Array(await file.slice(offset, offset + width).arrayBuffer());
    const read = await engine.call("history.read", { size: file.size, place }, bytes);
    for (const match of read.matches) {
      const group = groups.get(match.rules) ?? { full: [], rest: [] };
      groups.set(match.rules, group);
      if (group.rest.push({ ...match, rules: "" }) === BATCH)
        group.full.push(putAway(group.rest.splice(0)));
      if (seen.has(match.id)) repeated.set(match.id, "");
      seen.add(match.id);
    }
    place = /** @type {FilePlace} */ (read.place);
    [offset, width] = [place.offset, place.offset > offset ? WINDOW_BYTES : 2 * width];
    watch("reading", offset, file.size);
  } while (offset < file.size);
  const parts = [...groups.values()].flatMap(({ full, rest }) => [...full, putAway(rest)]);
  return { parts, count: place.matches, repeated };
}
