// What is known of the days' boxes without Python.
import { keys, load } from "../store/storage.js";
import { summary } from "../store/summary.js";
import { today } from "../ui/clock.js";
import { LANGUAGE, plural, trAs } from "../ui/language.js";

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

/** @param {string} date */
export const isRecorded = (date) => date in summary().days.marks;

export function currentStreak() {
  const { streak, lasts_until: until } = summary().days;
  return today() <= until ? streak : 0;
}

export function streakToShare() {
  const streak = currentStreak();
  return streak ? plural(streak, ["Streak: {count} day", "Streak: {count} days"]) : "";
}

/** Each day's save, oldest first. */
export const savedDays = () =>
  keys("day:").map((key) => ({ key, date: key.slice("day:".length), save: load(key) }));

/** The dates of the boxes that were begun and not finished, oldest first. */
export function halfPlayedDates() {
  const begun = savedDays().filter(({ save }) => save?.view?.under_way || save?.pending?.length);
  return begun.map(({ date }) => date).filter((date) => !isRecorded(date));
}
