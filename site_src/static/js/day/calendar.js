// The calendar of Today's box.
/** @import {DaysView} from "../engine/shapes.js" */
import { dateAt, today } from "../ui/clock.js";
import { halfPlayedDates, inWords } from "./days.js";
import { button, make, setText, setUsable } from "../ui/dom.js";
import { LANGUAGE, locale, tr } from "../ui/language.js";
import { home } from "../ui/site.js";

const WEEK = 7;
const MONDAY = 1;
const A_SUNDAY = Date.UTC(2023, 11, 31);
const DAY_MS = 86_400_000;

/**
 * In the page's own language and calendar, whatever the browser's are.
 * @param {Intl.DateTimeFormatOptions} parts
 */
const wording = (parts) => new Intl.DateTimeFormat(LANGUAGE, { ...parts, timeZone: "UTC" });

/** The day on which the player's week begins: 0 is Sunday. Not every browser can tell. */
export function firstWeekday() {
  // English is read everywhere, so it says nothing about the reader's week. Their browser does.
  const browsers = new Intl.DateTimeFormat().resolvedOptions().locale;
  /** @type {any} */
  const place = new Intl.Locale(LANGUAGE === "en" ? browsers : locale());
  const week = place.getWeekInfo?.() ?? place.weekInfo;
  return (week?.firstDay ?? MONDAY) % WEEK;
}

/**
 * Months are counted from the year 0.
 * @param {string} date
 */
function monthOf(date) {
  const [year, month] = date.split("-").map(Number);
  return 12 * year + month - 1;
}

/**
 * A date is kept as its midnight in UTC, which daylight saving never moves.
 * @param {number} month
 */
const timeOf = (month, day = 1) => Date.UTC(Math.floor(month / 12), month % 12, day);

/** @param {DaysView} days */
export function calendarOf(days) {
  const first = monthOf(days.first);
  const last = Math.max(first, monthOf(today()), ...Object.keys(days.marks).map(monthOf));
  let month = monthOf(today());
  const title = make("strong", { "aria-live": "polite" });
  const weeks = make("tbody");
  const table = make("table", {}, weekdays(), weeks);
  const turn = (/** @type {number} */ step) => {
    month = Math.min(last, Math.max(first, month + step));
    setText(title, wording({ month: "long", year: "numeric" }).format(timeOf(month)));
    table.setAttribute("aria-label", title.textContent ?? "");
    weeks.replaceChildren(...weeksOf(month, days));
    setUsable(earlier, month > first);
    setUsable(later, month < last);
  };
  const earlier = button("‹", () => turn(-1), { "aria-label": tr("Earlier month") });
  const later = button("›", () => turn(1), { "aria-label": tr("Later month") });
  for (const each of [earlier, later]) each.hidden = first === last;
  turn(0);
  const key = tr(
    "Tap any day to play its box. Under a date is your total; a dashed day was played late.",
  );
  return make(
    "div",
    { class: "calendar" },
    make("div", { class: "month" }, earlier, title, later),
    table,
    make("p", { class: "hint" }, key),
  );
}

function weekdays() {
  const [narrow, long] = [wording({ weekday: "narrow" }), wording({ weekday: "long" })];
  const headings = Array.from({ length: WEEK }, (_, index) => {
    const time = A_SUNDAY + (firstWeekday() + index) * DAY_MS;
    return make("th", { scope: "col" }, ...spoken(narrow.format(time), long.format(time)));
  });
  return make("thead", {}, make("tr", {}, ...headings));
}

/**
 * @param {string} seen
 * @param {string} heard
 */
const spoken = (seen, heard) => [
  make("span", { "aria-hidden": "true" }, seen),
  make("span", { class: "visually-hidden" }, heard),
];

/**
 * @param {number} month
 * @param {DaysView} days
 */
function weeksOf(month, days) {
  const blanks = (new Date(timeOf(month)).getUTCDay() - firstWeekday() + WEEK) % WEEK;
  const halfPlayed = halfPlayedDates();
  const length = (timeOf(month + 1) - timeOf(month)) / DAY_MS;
  return Array.from({ length: Math.ceil((blanks + length) / WEEK) }, (_, week) => {
    const cells = Array.from({ length: WEEK }, (_, weekday) => {
      const number = week * WEEK + weekday + 1 - blanks;
      if (number < 1 || number > length) return make("td");
      const time = timeOf(month, number);
      return make("td", {}, dayCell(dateAt(time, 0), days, halfPlayed));
    });
    return make("tr", {}, ...cells);
  });
}

/**
 * @param {string} date
 * @param {DaysView} days
 * @param {string[]} halfPlayed
 */
function dayCell(date, { marks, first }, halfPlayed) {
  const number = `${Number(date.slice(-2))}`;
  const mark = marks[date];
  const begun = halfPlayed.includes(date);
  const playable = mark || begun || (date >= first && date <= today());
  if (!playable) return make("span", { class: "day" }, number);
  const { state, told, note } = describeDay(inWords(date), mark, begun);
  const link = make(
    "a",
    { class: "day", href: new URL(`?day=${date}`, home).href, "data-day": state },
    ...spoken(number, told),
    note ? make("small", { "aria-hidden": "true" }, note) : "",
  );
  if (date === today()) link.setAttribute("aria-current", "date");
  return link;
}

/**
 * @param {string} day In words.
 * @param {DaysView["marks"][string] | undefined} mark
 * @param {boolean} begun
 */
function describeDay(day, mark, begun) {
  if (mark) {
    const total = `${mark.total}`;
    return mark.late
      ? {
          state: "late",
          told: tr("{day}: total {total}, played late", { day, total }),
          note: total,
        }
      : { state: "played", told: tr("{day}: total {total}", { day, total }), note: total };
  }
  if (begun) return { state: "begun", told: tr("{day}: still to finish", { day }), note: "…" };
  return { state: "open", told: tr("{day}: not played", { day }), note: "" };
}
