// What is known of the days' boxes without Python or History: enough for the home page.
import { LANGUAGE, plural, trAs } from "../ui/language.js";
import { names, parse, read, write } from "./storage.js";

/**
 * @typedef {object} Summary A copy of what History holds. days-counting.js keeps it up to date.
 * @property {string} counted The date on which it was made.
 * @property {string[]} finished Dates.
 * @property {number} streak
 * @property {string} until The last date on which the streak stands, unless a box adds to it.
 */

export const SUMMARY = "days";

/**
 * The date that a clock shows.
 * @param {number} time In milliseconds since 1970.
 * @param {number} offset The minutes that the clock is ahead of UTC.
 */
export const dateAt = (time, offset = -new Date(time).getTimezoneOffset()) =>
  new Date(time + offset * 60_000).toISOString().slice(0, 10);

export const today = () => dateAt(Date.now());

/** @param {string} date */
export function inWords(date) {
  // The site's English is British, which puts the day first.
  const format = new Intl.DateTimeFormat(LANGUAGE === "en" ? "en-GB" : LANGUAGE, {
    day: "numeric",
    month: "long",
    timeZone: "UTC",
  });
  const first = trAs("the first day of a month, in a date", "1");
  const parts = format.formatToParts(new Date(date));
  return parts.map(({ type, value }) => (type === "day" && value === "1" ? first : value)).join("");
}

/** @returns {Summary} */
export function summary() {
  const stored = parse(read(SUMMARY));
  const usable = stored?.version === 1 && Array.isArray(stored.finished);
  return usable ? stored : { counted: "", finished: [], streak: 0, until: "" };
}

/** @param {Summary} counted */
export const storeSummary = (counted) => write(SUMMARY, JSON.stringify({ version: 1, ...counted }));

export function currentStreak() {
  const { streak, until } = summary();
  return today() <= until ? streak : 0;
}

export function streakToShare() {
  const streak = currentStreak();
  return streak ? plural(streak, ["Streak: {count} day", "Streak: {count} days"]) : "";
}

/** Each day's save, oldest first. */
export const savedDays = () =>
  names("day:")
    .sort()
    .map((name) => ({ name, date: name.slice("day:".length), save: parse(read(name)) }));

/** The dates of the boxes that were begun and not finished, oldest first. */
export function halfPlayedDates() {
  const { finished } = summary();
  const begun = savedDays().filter(({ save }) => save?.view?.under_way || save?.pending?.length);
  return begun.map(({ date }) => date).filter((date) => !finished.includes(date));
}
