// The note on "Today’s box": whether it is still to play, and the streak. It needs no Python.
import { countDays } from "../store/days-counting.js";
import { onHistoryChange } from "../store/history-changes.js";
import { engine } from "../engine/client.js";
import { SUMMARY, currentStreak, halfPlayedDates, summary, today } from "../store/days.js";
import { watch } from "../store/storage.js";
import { byId, setText } from "../ui/dom.js";
import { plural, tr } from "../ui/language.js";

const TICK_MS = 20_000;

/**
 * Calls back a few times a minute, and as soon as a sleeping tab or installed copy wakes.
 * @param {() => void} onTick
 */
export function followClock(onTick) {
  setInterval(onTick, TICK_MS);
  document.addEventListener("visibilitychange", onTick);
  addEventListener("pageshow", onTick);
  addEventListener("focus", onTick);
}

export function drawTodayStatus() {
  const [status, streak] = [byId("today-status"), currentStreak()];
  const done = summary().finished.includes(today());
  let state = tr("To play");
  if (done) state = tr("Done");
  else if (halfPlayedDates().includes(today())) state = tr("To finish");
  const days = plural(streak, ["{count} day", "{count} days"]);
  setText(status, streak ? `${state} · ${days}` : state);
  status.toggleAttribute("data-due", !done);
}

export function showTodayStatus() {
  drawTodayStatus();
  followClock(drawTodayStatus);
  watch(SUMMARY, drawTodayStatus);
  engine.caughtUp.then(followHistory).catch(keepTheCopy);
}

/** If History cannot be read, the last copy stands. History itself says why, when it is opened. */
const keepTheCopy = () => {};

async function followHistory() {
  const recount = () => countDays().then(drawTodayStatus);
  onHistoryChange(() => recount().catch(keepTheCopy));
  if (summary().counted !== today()) await recount();
}
