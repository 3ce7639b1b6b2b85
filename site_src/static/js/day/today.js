// The note on "Today’s box": whether it is still to play, and the streak. It needs no Python.
import { onRecordChange } from "../store/summary.js";
import { today } from "../ui/clock.js";
import { currentStreak, halfPlayedDates, isRecorded } from "./days.js";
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
  const done = isRecorded(today());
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
  onRecordChange(drawTodayStatus);
}
