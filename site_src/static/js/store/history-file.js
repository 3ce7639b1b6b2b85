// Export and import, in batches. An import changes nothing until every match has been checked.
/** @import {DatedMatch, FileMatch, FileSoFar, Merged} from "../engine/shapes.js" */
/** @import {Snapshot} from "./history-waiting.js" */
import { engine } from "../engine/client.js";
import { tr } from "../ui/language.js";
import { announce } from "./history-changes.js";
import {
  dated,
  groupedByRules,
  inBatches,
  learnPeopleIn,
  mergedEntries,
} from "./history-counting.js";
import { putEntries, storedEntries } from "./history-database.js";
import { datedMatches, pagesOf } from "./history-waiting.js";
import { knownPeople, storePeople } from "./people.js";

/**
 * Called between batches. It cancels the import by throwing.
 * @typedef {(stage: "reading" | "checking" | "saving", done: number, count: number) => void} Watch
 */

/** @typedef {Record<Merged["verdicts"][number], number>} Outcome How many got each verdict. */

/**
 * @param {Snapshot} snapshot
 * @returns {Promise<{files: Blob[], count: number}>} More than one file, if one would be too large.
 */
export async function exportFiles(snapshot) {
  const people = knownPeople();
  /** @type {string[][]} */
  const files = [[]];
  /** @type {FileSoFar | null} */
  let soFar = null;
  let count = 0;

  /**
   * @param {DatedMatch[]} matches
   * @param {boolean} last
   */
  async function write(matches, last) {
    const written = await engine.call("history.write", { matches, people, so_far: soFar, last });
    const [more, ...newFiles] = written.texts;
    files.at(-1)?.push(more);
    files.push(...newFiles.map((start) => [start]));
    soFar = written.so_far;
    count += matches.length;
  }

  for await (const page of pagesOf(snapshot)) await write(datedMatches(page), false);
  await write([], true);
  return { files: files.map((parts) => new Blob(parts)), count };
}

/**
 * A row for each player in each match.
 * @param {Snapshot} snapshot
 */
export async function matchesAsCsv(snapshot) {
  const people = knownPeople();
  const parts = [await engine.call("spreadsheet.match_headings", {})];
  let first = 1;
  for await (const page of pagesOf(snapshot)) {
    await inBatches(datedMatches(page), async (matches) => {
      const rows = await engine.call("spreadsheet.match_rows", { matches, people, first });
      parts.push(rows.text);
      first += rows.count;
      return rows.count;
    });
  }
  return new Blob(parts, { type: "text/csv" });
}

/**
 * @param {Blob} file
 * @param {Watch} watch
 * @returns {Promise<{outcome: Outcome, peopleSaved: boolean}>}
 */
export async function importFile(file, watch) {
  const { matches, theirs } = await readFile(file, watch);
  watch("checking", 0, matches.length);
  const { entries, outcome, logsBefore } = await check(matches, watch);
  const people = await engine.call("history.people_after_import", { ours: knownPeople(), theirs });
  const totals = await putEntries(entries, {
    wanted({ id }, old) {
      const filedMeanwhile = old !== undefined && old.record.log !== logsBefore.get(id);
      if (filedMeanwhile) {
        outcome.taken -= 1;
        outcome.different += 1;
      }
      return !filedMeanwhile;
    },
    onProgress: (done) => watch("saving", done, entries.length),
  });
  const hasPeople = Object.keys(theirs).length > 0;
  const peopleSaved = !hasPeople || storePeople(people);
  learnPeopleIn(totals);
  announce("imported");
  return { outcome, peopleSaved };
}

/**
 * @param {Blob} file
 * @param {Watch} watch
 */
async function readFile(file, watch) {
  await engine.call("history.check_size", { size: file.size });
  const { count, people } = await engine.call(
    "history.read",
    {},
    new Uint8Array(await file.arrayBuffer()),
  );
  /** @type {FileMatch[]} */
  const matches = [];
  while (matches.length < count) {
    watch("reading", matches.length, count);
    const batch = await engine.call("history.read_on", {});
    if (!batch.length) throw new Error(tr("The game had to restart while it was working on that."));
    for (const { record, offset } of batch) {
      matches.push({ ...dated(record, offset), number: matches.length + 1 });
    }
  }
  return { matches: groupedByRules(matches), theirs: people };
}

/**
 * @param {FileMatch[]} all
 * @param {Watch} watch
 */
async function check(all, watch) {
  /** @type {Outcome} */
  const outcome = { taken: 0, earlier: 0, same: 0, different: 0, empty: 0, unreadable: 0 };
  /** @type {Map<string, string>} The logs of the stored matches that the file's were compared with. */
  const logsBefore = new Map();
  let done = 0;

  /** @param {string[]} ids */
  async function lookUp(ids) {
    const stored = await storedEntries(ids);
    for (const { id, record } of stored) logsBefore.set(id, record.log);
    return stored;
  }

  const entries = await mergedEntries(all, lookUp, async (matches, held) => {
    const merged = await engine.call("history.merge", { matches, held });
    for (const verdict of merged.verdicts) outcome[verdict] += 1;
    done += merged.verdicts.length;
    watch("checking", done, all.length);
    return merged;
  });
  return { entries, outcome, logsBefore };
}
