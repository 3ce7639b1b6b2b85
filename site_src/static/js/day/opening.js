// Opens Today's box, or another day's. Each day has its own save, so no other match is disturbed.

/** @import {LocalTable} from "../table/local-table.js" */
/** @import {Table} from "../table/table.js" */
import { engine } from "../engine/client.js";
import { dateAt, today } from "../ui/clock.js";
import { inWords, isRecorded, savedDays } from "./days.js";
import { read, write } from "../store/storage.js";
import { bakedDay } from "../table/baked.js";
import { tableOnDevice } from "../table/device.js";
import { givenDice } from "../table/given-dice.js";
import { byId, reasonOf } from "../ui/dom.js";
import { sentences, tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { baked } from "../ui/baked-data.js";

/** @type {Map<string, LocalTable>} By date. */
const tables = new Map();
/** @type {{date: string, table: LocalTable, seatAt: (table: Table | null) => void} | null} */
let opened = null;
/** The box of a day that is on the screen, if one is. */
export const dayOnShow = () => ("day" in byId("game").dataset ? opened : null);

/**
 * @param {string} query
 * @param {(table: Table | null) => void} seatAt
 */
export async function openDay(query, seatAt) {
  const { search } = location;
  const movedOn = () => location.search !== search;
  let asked;
  try {
    asked = plainDate(query) ?? (await engine.call("day.open_day", { query, today: today() })).date;
  } catch (error) {
    if (movedOn()) return;
    history.replaceState(history.state, "", location.pathname);
    seatAt(null);
    notify("link", sentences(tr("That day’s box can’t be opened."), reasonOf(error)));
    return;
  }
  const date = isOut(asked) ? asked : today();
  const table = tables.get(date) ?? (await newTable(date));
  if (movedOn()) return;

  // With the date in the address, a reload after midnight stays on this box.
  history.replaceState(history.state, "", `?day=${date}${location.hash}`);
  clearNotice("link");
  // Closing a panel opens the same day again.
  if (opened?.date !== date) clearNotice("first-try");
  if (date !== asked) {
    notify(
      "link",
      tr("The box for {day} isn’t out yet, so here is today’s.", { day: inWords(asked) }),
    );
  }
  opened = { date, table, seatAt };
  dropSpareSaves();
  seatAt(table);
  table.checkWithEngine();
}

/**
 * The date in a link as this site writes it. The engine reads any other, or says what is wrong.
 * @param {string} query
 */
function plainDate(query) {
  const asked = new URLSearchParams(query).get("day") ?? "";
  const date = asked === "today" ? today() : asked;
  const time = Date.parse(date);
  const isDate = !Number.isNaN(time) && dateAt(time, 0) === date;
  return isDate && bakedDay(baked, date) ? date : null;
}

/**
 * A box is out once its day has begun anywhere, so that a friend's link from there can be played.
 * One that was begun here stays open even if the clock goes back.
 * @param {string} date
 */
const isOut = (date) =>
  date <= dateAt(Date.now(), baked.calendar.earliest_offset) ||
  isRecorded(date) ||
  read(`day:${date}`) !== null;

/** @param {string} date */
async function newTable(date) {
  const [throwDice, opening] = await Promise.all([
    givenDice(`shutbox day|${date}`),
    openingOf(date),
  ]);
  const onChange = () => {
    if (dayOnShow()?.date === date) opened?.seatAt(opened.table);
  };
  const now = () => Math.floor(timeOfPlay(date) / 1000);
  const table =
    tables.get(date) ?? tableOnDevice(`day:${date}`, () => opening, onChange, { throwDice, now });
  tables.set(date, table);
  return table;
}

/**
 * What a day with no save begins from.
 * @param {string} date
 */
async function openingOf(date) {
  const opening = bakedDay(baked, date);
  // A box that History holds waits for the engine, and result.js then puts that attempt in its place.
  if (opening) return isRecorded(date) ? { ...opening, view: null } : opening;
  const { record } = await engine.call("day.open_day", { query: `day=${date}`, today: today() });
  return { record, view: null };
}

/** @param {string} date */
export const isJustOver = (date) =>
  date < today() && date === dateAt(Date.now() - 60_000 * baked.calendar.grace_minutes);

/**
 * Now, except just after the box's own day, when it is the last second of that day.
 * @param {string} date
 */
const timeOfPlay = (date) => (isJustOver(date) ? +new Date(`${date}T23:59:59`) : Date.now());

/** Drops the saves of other days that History now holds, or that were never begun. */
function dropSpareSaves() {
  for (const { key, date, save } of savedDays()) {
    const filed = save?.view?.result && isRecorded(date);
    const untouched = save?.record?.log === "" && save.pending?.length === 0;
    if ((filed || untouched) && !tables.has(date)) write(key, null);
  }
}
