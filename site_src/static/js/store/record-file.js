// The whole record as a file, or as text to paste. An import changes all or nothing.
/** @import {HistoryEntry} from "../engine/shapes.js" */
/** @import {Match} from "./combining.js" */
import { engine } from "../engine/client.js";
import { tr } from "../ui/language.js";
import { config } from "../ui/site.js";
import { combined, combinedFacts, groupedByRules, ownFacts } from "./combining.js";
import {
  isCounted,
  outdatedEntries,
  pagesOfEntries,
  rowsWhere,
  storedPart,
  storeUpdate,
} from "./database.js";
import { waitingItems } from "./outbox.js";
import { sync, withRecord } from "./record.js";
import { summary } from "./summary.js";

/**
 * Plain ASCII survives an editor's or a chat program's choice of encoding.
 * @param {unknown} value
 */
const asciiJson = (value) =>
  JSON.stringify(value).replace(
    /[\x7f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/**
 * Whatever can be read is written, even when the database cannot be.
 * @returns {Promise<{files: string[], count: number, problem: unknown}>} There are several files
 *   if one would be too large to import.
 */
export async function exportRecord() {
  /** @type {unknown} */
  let problem;
  await sync().catch((error) => (problem = error));
  const { facts } = await combinedFacts(await ownFacts().catch(() => summary().facts), {}, false);
  const { version, largest } = config.history_file;
  const head = `{"kind":"shutbox-history","version":${version},"facts":${asciiJson(facts)},"matches":[\n`;
  /** @type {string[][]} */
  const files = [[]];
  let size = head.length;
  const counted = new Set();
  /** @param {Pick<HistoryEntry, "record"> & Partial<HistoryEntry>} entry */
  const add = (entry) => {
    const { record, offset, revision, owner } = entry;
    if (isCounted(entry)) counted.add(`${record.id}:${record.started}`);
    const line = asciiJson({ ...record, offset, revision, owner });
    if ((size += line.length + 4) > largest) {
      files.push([]);
      size = head.length + line.length + 4;
    }
    files.at(-1)?.push(line);
  };
  try {
    for await (const page of pagesOfEntries()) page.forEach(add);
    // These are left only where storage is too full to count them again.
    for (const old of await outdatedEntries()) if ("id" in old) add(old);
  } catch (error) {
    problem = error;
  }
  const waiting = new Map();
  for (const { matches = [], offset, time } of waitingItems()) {
    for (const record of matches) waiting.set(record.id, { record, offset, revision: time });
  }
  waiting.forEach(add);
  const texts = files.map((lines) => `${head}${lines.join(",\n")}\n]}\n`);
  return { files: texts, count: counted.size, problem };
}

/**
 * @param {Blob} file
 * @param {(stage: "checking" | "saving", done: number, count: number) => void} watch Called
 *   between batches. It cancels the import by throwing.
 * @returns What tells how the record differs from before, which an answer to a question can change.
 */
export const importRecord = (file, watch) =>
  withRecord(async () => {
    const before = await knowledge();
    await engine.call("filing.check_size", { size: file.size });
    const bytes = new Uint8Array(await file.arrayBuffer());
    const { count, facts, rules } = await engine.call("filing.read", { ours: before.facts }, bytes);
    /** @type {Match[]} */
    const matches = [];
    while (matches.length < count) {
      watch("checking", 0, count);
      const batch = await engine.call("filing.read_on", {});
      if (!batch.length)
        throw new Error(tr("The game had to restart while it was working on that."));
      matches.push(.../** @type {Match[]} */ (batch));
    }
    const onChecked = (/** @type {number} */ done) => watch("checking", done, count);
    const update = await combined("file", groupedByRules(matches), facts, onChecked);
    await storeUpdate(update, [], (done) => watch("saving", done, update.entries.length));
    const { effects } = update;
    return async () => {
      const after = await withRecord(knowledge);
      return {
        ...(await engine.call("importing.news", { before, after, rules, ...effects })),
        rules,
      };
    };
  });

const knowledge = async () => ({
  facts: await ownFacts(),
  totals: rowsWhere((await storedPart("totals")) ?? {}, ([kind]) => kind === "met"),
});
