// History's list of matches, newest first, a page at a time.
/** @import {HistoryEntry} from "../engine/shapes.js" */
import { engine } from "../engine/client.js";
import { inBatches } from "../store/combining.js";
import { entriesWithKeys, isCounted, latestEntries, pagesOfEntries } from "../store/database.js";
import { factsOfKind, knownPeople } from "../store/summary.js";
import { button, make } from "../ui/dom.js";
import { folded } from "../ui/fields.js";
import { download } from "../ui/hand-over.js";
import { tr } from "../ui/language.js";
import { nothingYet, taskButton } from "./cards.js";
import { describe, openMatch } from "./match.js";

/** Each match is replayed to tell its result, so a short page opens sooner. */
const PAGE = 15;

export async function matchesTab() {
  const list = make("ul", { class: "match-list" });
  /** @type {HistoryEntry | undefined} */
  let last;

  /** @param {HistoryEntry[]} entries */
  async function itemsOf(entries) {
    const summaries = await engine.call("progress.summaries", { entries, people: knownPeople() });
    return entries.map((entry, index) => {
      const open = button("", () => openMatch(entry.key), { id: `match-${entry.key}` });
      open.append(describe(entry, summaries[index]));
      return make("li", {}, open);
    });
  }

  async function addPage(count = PAGE) {
    const entries = await latestEntries(count + 1, last && [last.record.started, last.key]);
    const items = await itemsOf(entries.slice(0, count));
    last = entries[count - 1];
    older.hidden = entries.length <= count;
    list.append(...items);
    return items[0]?.querySelector("button");
  }

  const older = taskButton(tr("Older matches"), async () => (await addPage())?.focus());
  // A list that is drawn again stays as long as it was.
  await addPage(
    Math.max(PAGE, document.querySelectorAll("#history-content > .match-list li").length),
  );
  const markers = Object.entries(factsOfKind("deleted")).filter(([, isDeleted]) => isDeleted);
  const deleted = await entriesWithKeys(markers.map(([key]) => key.split("|")[1]));
  const bin = folded(
    tr("Deleted matches"),
    make("ul", { class: "match-list" }, ...(await itemsOf(deleted))),
  );
  Object.assign(bin, { id: "history-deleted", hidden: !deleted.length });
  if (!list.children.length) return [nothingYet(), bin];
  const save = taskButton(tr("Download the matches"), downloadAll);
  return [list, make("div", { class: "actions" }, older, save), bin];
}

/** A row for each player in each match. */
async function downloadAll() {
  const people = knownPeople();
  const parts = [await engine.call("spreadsheet.match_headings", {})];
  let first = 1;
  for await (const page of pagesOfEntries()) {
    await inBatches(page.filter(isCounted), async (matches) => {
      const rows = await engine.call("spreadsheet.match_rows", { matches, people, first });
      parts.push(rows.text);
      first += rows.count;
      return rows.count;
    });
  }
  download("shut-the-box-matches.csv", new Blob(parts, { type: "text/csv" }));
}
