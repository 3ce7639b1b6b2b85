// The stretches of time that the table can cover. A season runs from one closing to the next.
/** @import {Calls} from "../engine/shapes.js" */
import { firstWeekday } from "../day/calendar.js";
import { latestEntries } from "../store/database.js";
import { load } from "../store/storage.js";
import { change, factsOfKind } from "../store/summary.js";
import { now, soon } from "../ui/clock.js";
import { tr } from "../ui/language.js";

/**
 * @typedef {object} Period Its times are in seconds since 1970.
 * @property {string} id
 * @property {string} label
 * @property {number} since
 * @property {number} [until] Only a closed season has one.
 * @property {RankBy} [by] How that season was ranked, which settled its champion.
 */

/** @typedef {NonNullable<Calls["progress.table"]["request"]["by"]>} RankBy */

/** A night that runs past midnight stays one night, and stays in its week and month. */
const DAY_BEGINS_AT_HOUR = 5;

/** @returns {Period[]} The one with no id is the usual: this season, or else all time. */
export function periods() {
  const closings = Object.entries(factsOfKind("season"))
    .map(([id, by]) => ({ id, by, until: Number(id.split("|")[1]) }))
    .filter(({ until }) => until > 0)
    .sort((a, b) => a.until - b.until);
  const closed = closings.map((season, index) => ({
    ...season,
    label: tr("Season {number}", { number: index + 1 }),
    since: closings[index - 1]?.until ?? 0,
  }));
  const since = closings.at(-1)?.until;
  return [
    { id: "tonight", label: tr("Tonight"), since: startOf("tonight") },
    { id: "week", label: tr("This week"), since: startOf("week") },
    { id: "month", label: tr("This month"), since: startOf("month") },
    ...(since ? [{ id: "", label: tr("This season"), since }] : []),
    ...closed.reverse(),
    { id: since ? "all" : "", label: tr("All time"), since: 0 },
  ];
}

/**
 * A match belongs to the season that it began in, so this one ends before any that is under way.
 * @param {RankBy} by
 * @returns The closed season's id.
 */
export async function closeSeason(by) {
  const [[last], save] = [await latestEntries(1, [soon()]), load("match")];
  const end = save?.record && !save.view?.result ? save.record.started : now();
  const id = `season|${Math.max(end, (last?.record.started ?? 0) + 1)}`;
  change({ [id]: by });
  return id;
}

/**
 * @param {string} period
 * @returns {number} In seconds since 1970.
 */
function startOf(period) {
  const start = new Date();
  if (start.getHours() < DAY_BEGINS_AT_HOUR) start.setDate(start.getDate() - 1);
  const daysIntoWeek = (start.getDay() - firstWeekday() + 7) % 7;
  if (period === "week") start.setDate(start.getDate() - daysIntoWeek);
  if (period === "month") start.setDate(1);
  return start.setHours(DAY_BEGINS_AT_HOUR, 0, 0, 0) / 1000;
}
