// The end of a day's box: its marks, the streak and the calendar, all in step with History.
/** @import {DaysView, Figure} from "../engine/shapes.js" */
/** @import {LocalTable} from "../table/local-table.js" */
import { engine } from "../engine/client.js";
import { calendarOf } from "./calendar.js";
import { countDays } from "../store/days-counting.js";
import { today } from "../store/days.js";
import { onHistoryChange } from "../store/history-changes.js";
import { storedRecord } from "../store/history.js";
import { byId, make, reasonOf, setText } from "../ui/dom.js";
import { sentences, tr } from "../ui/language.js";
import { notify } from "../ui/notices.js";

const marks = make("ol", { class: "marks", "aria-label": tr("How each round was played") });
const streak = make("p", { class: "streak" });
const nextBox = make("p", { class: "next-box" });
const card = make("div", { class: "day-card" }, marks, make("div", {}, streak, nextBox));

/** @type {{date: string, table: LocalTable} | null} The box that was last on show. */
let latest = null;
/** What stood when History was last asked. It is asked again only when that changes. */
let askedAbout = "";
/** @type {DaysView | null} */
let days = null;

const isFiled = (/** @type {LocalTable} */ table) =>
  Boolean(table.view?.result) && !table.unfiled.length;

/**
 * Call it whenever the box or the clock has moved on.
 * @param {string} date
 * @param {LocalTable} table
 */
export async function followResult(date, table) {
  latest = { date, table };
  drawCard(table);
  const state = JSON.stringify([date, today(), isFiled(table)]);
  if (state === askedAbout) return;
  askedAbout = state;
  await askHistory();
}

async function askHistory() {
  if (!latest) return;
  const { date, table } = latest;
  // Noted first, as a box that is filed while History is being read has not been cleared from it.
  const wasFiled = isFiled(table);
  try {
    days = await countDays();
    if (date in days.marks) await takeUpAttempt(date, table);
    else if (wasFiled && isFiled(table)) await openAfresh(date, table);
    setText(streak, days.line);
  } catch (error) {
    days = null;
    setText(streak, sentences(tr("Your streak could not be read."), reasonOf(error)));
  }
  drawCard(latest.table);
  drawCalendar(latest.table);
}

/**
 * History keeps the first attempt to be finished, so that is the one to show.
 * @param {string} date
 * @param {LocalTable} table
 */
async function takeUpAttempt(date, table) {
  const record = await storedRecord(`day-${date}`);
  if (!record || table.unfiled.length || record.log === table.record.log) return;
  if (table.rolls) {
    notify("first-try", tr("This box had been finished already, and the first try counts."));
  }
  table.replace({ record, view: null });
}

/**
 * History has been cleared, so the box can be played and counted again.
 * @param {string} date
 * @param {LocalTable} table
 */
async function openAfresh(date, table) {
  const { record } = await engine.call("day.open_day", { query: `day=${date}`, today: today() });
  table.replace({ record, view: null });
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
  }
  setText(
    nextBox,
    days && !(today() in days.marks) ? tr("Today’s box is ready.") : untilMidnight(),
  );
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
  const rounds = table.view?.result?.marks;
  if (!rounds || !days) return;
  const meanings = new Map(rounds.map(({ value, label }) => [value, label]));
  const key = [...meanings].map(([value, label]) =>
    make("span", {}, make("span", { "data-mark": value }), ` ${label}`),
  );
  byId("day-calendar").replaceChildren(
    make("p", { class: "hint marks-key", "aria-hidden": "true" }, ...key),
    calendarOf(days, { withStreak: false }),
  );
}

onHistoryChange(askHistory);
