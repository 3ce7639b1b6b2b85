// Counts the streak from History, and keeps the copy that the home page reads.
/** @import {Totals} from "./history-database.js" */
import { engine } from "../engine/client.js";
import { storeSummary, today } from "./days.js";
import { clockOffset } from "./history-counting.js";
import { totalsAndEntries } from "./history-database.js";

/** @param {Totals} totals */
export const daysIn = ({ counts }) =>
  engine.call("day.calendar", { played: counts.days ?? {}, today: today(), offset: clockOffset() });

/** The streak and the calendar, as History now has them. */
export async function countDays() {
  const days = await daysIn((await totalsAndEntries([])).totals);
  const finished = Object.keys(days.marks);
  storeSummary({ counted: today(), finished, streak: days.streak, until: days.lasts_until });
  return days;
}
