// What is said of the day's box that is on the screen, and of any other that is waiting.

/** @import {LocalTable} from "../table/local-table.js" */
import { engine } from "../engine/client.js";
import { dateAt, today } from "../ui/clock.js";
import { halfPlayedDates, inWords, isRecorded } from "./days.js";
import { byId } from "../ui/dom.js";
import { tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { dayOnShow, isJustOver } from "./opening.js";
import { followResult } from "./result.js";
import { drawTodayStatus } from "./today.js";

/** @type {Map<string, string>} Each notice's last words, so that a dismissed one stays away. */
const told = new Map();

/** Call it whenever the box or the clock has moved on. */
export function followDay() {
  const day = dayOnShow();
  if (!day) {
    for (const key of [...told.keys(), "first-try"]) clearNotice(key);
    return told.clear();
  }
  const { date, table } = day;
  byId("game").dataset.day = date === today() ? "today" : "other";
  drawTodayStatus();
  const offersToday = date < today() && !isRecorded(today());
  tell("day", whichDay(date, table), offersToday ? [tr("Play today’s box"), "today"] : null);
  const waiting = halfPlayedDates().findLast((each) => each !== date && each !== today());
  if (waiting && date === today()) {
    const text = tr("Your box for {day} is waiting to be finished.", { day: inWords(waiting) });
    tell("day-waiting", text, [tr("Finish it"), waiting]);
  } else {
    tell("day-waiting", "", null);
  }
  if (engine.state === "ready") followResult(date, table);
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
