// The end of a day's box: its marks, the streak and the calendar, all in step with History.
/** @import {Figure} from "../engine/shapes.js" */
/** @import {LocalTable} from "../table/local-table.js" */
import { engine } from "../engine/client.js";
import { entriesWithKeys } from "../store/database.js";
import { waitingMatches } from "../store/outbox.js";
import { withRecord } from "../store/record.js";
import { read } from "../store/storage.js";
import { summary } from "../store/summary.js";
import { today } from "../ui/clock.js";
import { byId, make, setText } from "../ui/dom.js";
import { plural, sentences, tr } from "../ui/language.js";
import { attempt, notify } from "../ui/notices.js";
import { calendarOf } from "./calendar.js";
import { currentStreak, isRecorded } from "./days.js";

const marks = make("ol", { class: "marks", "aria-label": tr("How each round was played") });
const streak = make("p", { class: "streak" });
const nextBox = make("p", { class: "next-box" });
const key = make("p", { class: "marks-key", "aria-hidden": "true" });
const card = make("div", { class: "day-card" }, marks, make("div", {}, streak, nextBox), key);

/** What stood when the box was last compared with the record. */
let compared = "";

/**
 * Call it whenever the box, the record or the clock has moved on.
 * @param {string} date
 * @param {LocalTable} table
 */
export function followResult(date, table) {
  drawCard(table);
  const state = JSON.stringify([date, today(), summary().stamp, Boolean(table.view?.result)]);
  if (state === compared) return;
  compared = state;
  drawCalendar(table);
  attempt(() => matchTheRecord(date, table));
}

/**
 * The first attempt counts, so that is the one to show. If none counts any longer, as it was cleared,
 * deleted or somebody else's, the box can be played again.
 * @param {string} date
 * @param {LocalTable} table
 */
async function matchTheRecord(date, table) {
  if (isRecorded(date)) {
    const [entry] = await entriesWithKeys([`day-${date}:${summary().days.marks[date].started}`]);
    if (!entry || entry.record.log === table.record.log) return;
    if (table.rolls)
      notify("first-try", tr("This box had been finished already, and the first try counts."));
    table.replace({ record: entry.record, view: null });
  } else if (table.view?.result && (await isDisowned(date, table.record.started))) {
    const { record } = await engine.call("day.open_day", { query: `day=${date}`, today: today() });
    table.replace({ record, view: null });
  }
}

/**
 * A box that has only failed to reach the record is not.
 * @param {string} date
 * @param {number} started
 */
async function isDisowned(date, started) {
  const found = await withRecord(() => entriesWithKeys([`day-${date}:${started}`])).catch(() => {});
  return found && !isRecorded(date) && (found.length > 0 || read(`day:${date}`) === null);
}

function streakLine() {
  const [current, { longest }] = [currentStreak(), summary().days];
  if (waitingMatches().length) return "";
  return sentences(
    current
      ? plural(current, ["Your streak is {count} day.", "Your streak is {count} days."])
      : tr("Play today’s box to start a streak."),
    longest > current
      ? plural(longest, ["Your longest was {count} day.", "Your longest was {count} days."])
      : "",
  );
}

/** @param {LocalTable} table */
function drawCard(table) {
  const rounds = table.view?.result?.marks;
  if (!rounds) {
    card.remove();
    byId("day-calendar").replaceChildren();
    return;
  }
  if (marks.dataset.drawn !== JSON.stringify(rounds)) {
    marks.dataset.drawn = JSON.stringify(rounds);
    marks.replaceChildren(...rounds.map(markOf));
    const meanings = [...new Map(rounds.map(({ value, label }) => [value, label]))];
    key.replaceChildren(
      ...meanings.map(([value, label]) =>
        make("span", {}, make("span", { "data-mark": value }), ` ${label}`),
      ),
    );
  }
  setText(streak, streakLine());
  const isTodays = table.record.day?.date === today();
  setText(nextBox, isTodays || isRecorded(today()) ? untilMidnight() : tr("Today’s box is ready."));
  if (!card.isConnected) byId("result-extra").append(card);
}

/** @param {Figure} mark */
const markOf = ({ value, label }) =>
  make("li", {}, make("span", { role: "img", "aria-label": label, "data-mark": value }));

function untilMidnight() {
  const midnight = new Date().setHours(24, 0, 0, 0);
  const minutes = Math.ceil((midnight - Date.now()) / 60_000);
  if (minutes < 60) return tr("Next box in {minutes} min.", { minutes });
  return tr("Next box in {hours} h {minutes} min.", {
    hours: Math.floor(minutes / 60),
    minutes: minutes % 60,
  });
}

/** @param {LocalTable} table */
function drawCalendar(table) {
  const { days } = summary();
  if (!table.view?.result?.marks || !days.first) return;
  byId("day-calendar").replaceChildren(calendarOf(days));
}
