// The whole record as a file, or as text to paste. An import changes all or nothing.
/** @import {HistoryEntry} from "../engine/shapes.js" */
/** @import {Match} from "./combining.js" */
import { engine } from "../engine/client.js";
import { tr } from "../ui/language.js";
import { config } from "../ui/site.js";
import { combined, combinedFacts, groupedByRules, ownFacts } from "./combining.js";
import { isCounted, pagesOfEntries, rowsWhere, storedPart, storeUpdate } from "./database.js";
import { waitingMatches } from "./outbox.js";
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
  let [size, count] = [head.length, 0];
  /** @param {Pick<HistoryEntry, "record"> & Partial<HistoryEntry>} entry */
  const add = ({ record, offset, revision, owner }) => {
    const line = asciiJson({ ...record, offset, revision, owner });
    if ((size += line.length + 4) > largest) {
      files.push([]);
      size = head.length + line.length + 4;
    }
    files.at(-1)?.push(line);
  };
  try {
    for await (const page of pagesOfEntries()) {
      page.forEach(add);
      count += page.filter(isCounted).length;
    }
  } catch (error) {
    problem = error;
  }
  const waiting = new Map(waitingMatches().map((record) => [record.id, record]));
  for (const record of waiting.values()) add({ record });
  const texts = files.map((lines) => `${head}${lines.join(",\n")}\n]}\n`);
  return { files: texts, count: count + waiting.size, problem };
}

/**
 * @param {Blob} file
 * @param {(stage: "checking" | "saving", done: number, count: number) => void} watch Called
 *   between batches. It cancels the import by throwing.
 */
export const importRecord = (file, watch) =>
  withRecord(async () => {
    const before = await ownFacts();
    await engine.call("filing.check_size", { size: file.size });
    const bytes = new Uint8Array(await file.arrayBuffer());
    const { count, facts, rules } = await engine.call("filing.read", { ours: before }, bytes);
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
    const totals = rowsWhere((await storedPart("totals")) ?? {}, ([kind]) => kind === "met");
    const { effects, facts: after } = update;
    const news = await engine.call("importing.news", { before, after, rules, totals, ...effects });
    return { ...news, rules };
  });
