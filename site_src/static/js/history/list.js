// History's list of matches, newest first, a page at a time.
/** @import {ListedPlayer, MatchSummary, StoredRecord} from "../engine/shapes.js" */
/** @import {Snapshot} from "../store/history-waiting.js" */
import { matchesAsCsv } from "../store/history-file.js";
import { openReview } from "../study/review.js";
import { engine } from "../engine/client.js";
import { recentRecords } from "../store/history.js";
import { knownPeople } from "../store/people.js";
import { button, make, reasonOf } from "../ui/dom.js";
import { download } from "../ui/hand-over.js";
import { locale, sentences, tr } from "../ui/language.js";
import { dot, section } from "./cards.js";

/** Each match is replayed to tell its result, so a short first page opens sooner. */
const FIRST_PAGE = 10;
const LATER_PAGE = 30;
const dates = new Intl.DateTimeFormat(locale(), { dateStyle: "medium", timeStyle: "short" });

/**
 * The database's own order, reversed.
 * @param {StoredRecord} one
 * @param {StoredRecord} other
 */
function newestFirst(one, other) {
  if (one.started !== other.started) return other.started - one.started;
  if (one.id === other.id) return 0;
  return one.id > other.id ? -1 : 1;
}

/**
 * @param {Snapshot} snapshot
 * @param {StoredRecord} [after] The last one of the page before.
 * @returns {Promise<{records: StoredRecord[], hasMore: boolean}>}
 */
export async function pageOfMatches({ unfiled, problem }, after) {
  const size = after ? LATER_PAGE : FIRST_PAGE;
  const replaced = new Set(unfiled.map(({ id }) => id));
  const stored = problem ? [] : await recentRecords(size + 1 + unfiled.length, after);
  const isNext = (/** @type {StoredRecord} */ record) => !after || newestFirst(after, record) < 0;
  const records = [
    ...stored.filter(({ id }) => !replaced.has(id)),
    ...unfiled.map(({ record }) => record).filter((record) => record.log && isNext(record)),
  ].sort(newestFirst);
  return { records: records.slice(0, size), hasMore: records.length > size };
}

/**
 * @param {Snapshot} snapshot
 * @param {Awaited<ReturnType<typeof pageOfMatches>>} firstPage
 */
export async function listSection(snapshot, firstPage) {
  if (!firstPage.records.length) return section(tr("Matches"));
  const list = make("ul", { class: "match-list" });
  const trouble = make("p", { role: "alert" });
  /** @type {StoredRecord | undefined} */
  let last;

  /** @param {typeof firstPage} page */
  async function add({ records, hasMore }) {
    const summaries = await engine.call("progress.summaries", { records, people: knownPeople() });
    const items = summaries.map((summary, index) => item(records[index], summary));
    list.append(...items);
    last = records.at(-1);
    older.hidden = !hasMore;
    return items;
  }

  /**
   * @param {StoredRecord} record
   * @param {MatchSummary} summary
   */
  function item(record, summary) {
    const review = taskButton(
      tr("Review"),
      () => openReview(record),
      (reason) => sentences(tr("The review could not be opened."), reason),
    );
    return make(
      "li",
      { tabindex: -1 },
      describe(record, summary),
      summary.reviewable ? review : "",
    );
  }

  /**
   * A button that ignores taps while its task is running, and says why if that fails.
   * @param {string} label
   * @param {() => Promise<unknown>} task
   * @param {(reason: string) => string} failure
   */
  function taskButton(label, task, failure) {
    let running = false;
    return button(label, async () => {
      if (running) return;
      running = true;
      trouble.textContent = "";
      try {
        await task();
      } catch (error) {
        trouble.textContent = failure(reasonOf(error));
        trouble.scrollIntoView({ block: "nearest" });
      }
      running = false;
    });
  }

  async function addOlder() {
    const items = await add(await pageOfMatches(snapshot, last));
    items[0]?.focus();
  }

  async function downloadAll() {
    save.textContent = tr("Writing the file…");
    try {
      download("shut-the-box-matches.csv", await matchesAsCsv(snapshot));
    } finally {
      save.textContent = tr("Download the matches");
    }
  }

  const older = taskButton(tr("Older matches"), addOlder, (reason) =>
    sentences(tr("The older matches could not be opened."), reason),
  );
  const save = taskButton(tr("Download the matches"), downloadAll, (reason) =>
    sentences(tr("The matches could not be downloaded."), reason),
  );
  await add(firstPage);
  return section(tr("Matches"), list, trouble, make("div", { class: "actions" }, older, save));
}

/**
 * @param {StoredRecord} record
 * @param {MatchSummary} summary
 */
function describe(record, { game, result, players, named, remark }) {
  const when = dates.format(record.started * 1000);
  const alone = players.length === 1;
  const names = named ? players.flatMap((player) => [listed(player, alone), " "]) : [];
  return make(
    "div",
    {},
    result,
    make("small", {}, ...names),
    make("small", {}, remark),
    make("small", {}, game ? `${when} · ${game}` : when),
  );
}

/**
 * @param {ListedPlayer} player
 * @param {boolean} alone Then the result has told the score already.
 */
function listed({ label: name, colour, score, tie_break: tieBreak }, alone) {
  let text = tr("{name}: {score}", { name, score });
  if (alone || !score) text = name;
  else if (tieBreak) text = tr("{name}: {score} (tie-break {tieBreak})", { name, score, tieBreak });
  return make("span", { class: "listed-player" }, dot(colour), text);
}
