// Opens Today's box, or another day's. Each day has its own save, so no other match is disturbed.
// A shared link waits for this file, so address.js fetches all that it imports side by side.
/** @import {LocalTable} from "../table/local-table.js" */
/** @import {Table} from "../table/table.js" */
import { engine } from "../engine/client.js";
import { dateAt, halfPlayedDates, inWords, savedDays, summary, today } from "../store/days.js";
import { read, write } from "../store/storage.js";
import { bakedDay } from "../table/baked.js";
import { tableOnDevice } from "../table/device.js";
import { byId, reasonOf } from "../ui/dom.js";
import { sentences, tr } from "../ui/language.js";
import { attempt, clearNotice, notify } from "../ui/notices.js";
import { baked } from "../ui/baked-data.js";
import { drawTodayStatus, followClock } from "./today.js";

/** Minutes ahead of UTC, where each day begins first. */
const EARLIEST_CLOCK = 14 * 60;
/** A first roll this soon after midnight still counts for the day that has just ended. */
const GRACE_MS = 15 * 60_000;
/** Every roll that does not end a round shuts at least one of the nine tiles. */
const MOST_ROLLS_IN_A_ROUND = 9;

/** @type {Map<string, LocalTable>} By date. */
const tables = new Map();
/** @type {{date: string, table: LocalTable, seatAt: (table: Table | null) => void} | null} */
let opened = null;
/** @type {Map<string, string>} Each notice's last words, so that a dismissed one stays away. */
const told = new Map();

const onShow = () => ("day" in byId("game").dataset ? opened : null);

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
  draw();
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
  date <= dateAt(Date.now(), EARLIEST_CLOCK) ||
  summary().finished.includes(date) ||
  read(`day:${date}`) !== null;

/** @param {string} date */
async function newTable(date) {
  const [dice, opening] = await Promise.all([firstRoundDice(date), openingOf(date)]);
  // The engine replaces whatever is thrown with the day's own dice. 0 is a die not known here.
  const throwDice = (/** @type {number} */ count, /** @type {number} */ rollsSoFar) =>
    (dice[rollsSoFar] ?? [0, 0]).slice(0, count);
  const onChange = () => {
    if (onShow()?.date !== date) return;
    opened?.seatAt(opened.table);
    draw();
  };
  const now = () => Math.floor(timeOfPlay(date) / 1000);
  const table =
    tables.get(date) ?? tableOnDevice(`day:${date}`, () => opening, onChange, { throwDice, now });
  tables.set(date, table);
  return table;
}

/**
 * What a day with no save begins from: the attempt that History holds, or an untouched box.
 * @param {string} date
 */
async function openingOf(date) {
  if (summary().finished.includes(date)) {
    const { storedRecord } = await import("../store/history.js");
    const record = await storedRecord(`day-${date}`).catch(() => undefined);
    if (record) return { record, view: null };
  }
  const opening = bakedDay(baked, date);
  if (opening) return opening;
  const { record } = await engine.call("day.open_day", { query: `day=${date}`, today: today() });
  return { record, view: null };
}

/**
 * The same dice as shutbox/game/daily.py derives, for the round that is played without Python.
 * Over plain http a browser offers no hash, and each roll waits for the engine.
 * @param {string} date
 */
export function firstRoundDice(date) {
  if (!isSecureContext) return [];
  const rolls = Array.from({ length: MOST_ROLLS_IN_A_ROUND }, async (_, index) => {
    const text = new TextEncoder().encode(`shutbox day|${date}|1|${index + 1}`);
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", text));
    const pair = digest.reduce((remainder, byte) => (remainder * 256 + byte) % 36, 0);
    return [Math.floor(pair / 6) + 1, (pair % 6) + 1];
  });
  return Promise.all(rolls);
}

/** @param {string} date */
const isJustOver = (date) => date < today() && date === dateAt(Date.now() - GRACE_MS);

/**
 * Now, except just after the box's own day, when it is the last second of that day.
 * @param {string} date
 */
const timeOfPlay = (date) => (isJustOver(date) ? +new Date(`${date}T23:59:59`) : Date.now());

/** Drops the saves of other days that History now holds, or that were never begun. */
function dropSpareSaves() {
  for (const { name, date, save } of savedDays()) {
    const filed = save?.view?.result && save.unfiled?.length === 0;
    const untouched = save?.record?.log === "" && save.pending?.length === 0;
    if ((filed || untouched) && !tables.has(date)) write(name, null);
  }
}

function draw() {
  const day = onShow();
  if (!day) return;
  const { date, table } = day;
  byId("game").dataset.day = date === today() ? "today" : "other";
  drawTodayStatus();
  const offersToday = date < today() && !summary().finished.includes(today());
  tell("day", whichDay(date, table), offersToday ? [tr("Play today’s box"), "today"] : null);
  const waiting = halfPlayedDates().findLast((each) => each !== date && each !== today());
  if (waiting && date === today()) {
    const text = tr("Your box for {day} is waiting to be finished.", { day: inWords(waiting) });
    tell("day-waiting", text, [tr("Finish it"), waiting]);
  } else {
    tell("day-waiting", "", null);
  }
  if (engine.state === "ready") {
    attempt(async () => (await import("./result.js")).followResult(date, table));
  }
}

/**
 * What to say of a box that is not today's.
 * @param {string} date
 * @param {LocalTable} table
 */
function whichDay(date, { record, rolls, view }) {
  const day = inWords(date);
  if (date === today()) return "";
  if (date > today()) {
    return tr("It’s already {day} further east, and this is that day’s box.", { day });
  }
  if (view?.result) return tr("This was your box for {day}.", { day });
  if (!rolls && isJustOver(date)) {
    return tr("It’s just gone midnight. Roll now, and this box still counts for {day}.", { day });
  }
  const begunOn = record.log ? dateAt(1000 * record.started, record.day?.offset) : today();
  const late = begunOn > date && (record.log !== "" || !isJustOver(date));
  if (late) {
    return tr("This is the box for {day}. It’s late, so it won’t count towards a streak.", { day });
  }
  return tr("This is your box for {day}. You began it in time.", { day });
}

/**
 * @param {string} key
 * @param {string} text Empty takes the notice away.
 * @param {[label: string, day: string] | null} offer A button that opens another day.
 */
function tell(key, text, offer) {
  if (told.get(key) === `${text}${offer}`) return;
  told.set(key, `${text}${offer}`);
  clearNotice(key);
  if (!text) return;
  const offers = offer ? { [offer[0]]: () => goToDay(offer[1]) } : {};
  notify(key, text, { ...offers, [tr("Dismiss")]: () => clearNotice(key) });
}

/** @param {string} day */
function goToDay(day) {
  history.pushState(null, "", `?day=${day}`);
  dispatchEvent(new PopStateEvent("popstate"));
  byId("game").focus({ preventScroll: true });
}

/** Takes a day's notices away once the page has gone to another match. */
function forgetIfLeft() {
  if (onShow()) return;
  for (const key of told.keys()) clearNotice(key);
  told.clear();
}

new MutationObserver(forgetIfLeft).observe(byId("game"), { attributeFilter: ["data-day"] });
followClock(draw);
