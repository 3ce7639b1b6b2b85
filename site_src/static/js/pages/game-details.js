// All that every visit to the game needs, but its first roll can do without.

/** @import {View} from "../engine/shapes.js" */
import { drawSending } from "../challenge/sending.js";
import { streakToShare } from "../day/days.js";
import { followDay } from "../day/notices.js";
import { followClock, showTodayStatus } from "../day/today.js";
import { keepOfflineLater } from "../engine/offline.js";
import { lastOlderRoom, offerWayBack } from "../rooms/last-room.js";
import { offerWhatIsAside } from "../store/aside.js";
import { keepInSync, whenSummarised } from "../store/record.js";
import { isSave } from "../store/save-slot.js";
import { write } from "../store/storage.js";
import { onRecordChange, summary } from "../store/summary.js";
import { noteTold, timesTold } from "../store/told.js";
import { keepAwake } from "../table/awake.js";
import { prepareForChildren } from "../table/children.js";
import { watchForEnding } from "../table/ending.js";
import { diceAreFlying } from "../table/flight.js";
import { askToKeepHistory, inviteOnce } from "../table/invitations.js";
import { drawOdds } from "../table/odds.js";
import { drawResult } from "../table/result.js";
import { followCorrections, ScorePad } from "../table/score-pad.js";
import { drawScores } from "../table/scoreboard.js";
import { shareResult } from "../table/share.js";
import { solveIfNeeded } from "../table/solving.js";
import { baked } from "../ui/baked-data.js";
import { ask } from "../ui/dialogs.js";
import { byId, make } from "../ui/dom.js";
import { isInstalledApart } from "../ui/installing.js";
import { tr } from "../ui/language.js";
import { attempt, clearNotice, notify } from "../ui/notices.js";
import { host, taps, update, withRooms } from "./game.js";

export { askWhoIsPlaying, keepScoreFor, openChooser } from "../setup/chooser.js";
export { openChallenge } from "../challenge/opening.js";
export { addName, sendChallenge } from "../challenge/sending.js";
export { whenSummarised } from "../store/record.js";

export const share = () => shareResult(taps, streakToShare());

export function start() {
  const [scorePad, forChildren] = [new ScorePad(taps), prepareForChildren(taps, update)];
  keepInSync();
  onRecordChange(update);
  onRecordChange(() => followCorrections(host.local));
  offerWhatIsAside(isSave, baked.record.version, resume);
  if (isInstalledApart()) whenSummarised().then(offerToPaste);
  offerWayBack();
  const olderRoom = lastOlderRoom();
  if (olderRoom) attempt(async () => (await withRooms()).fileLastRoom(olderRoom));
  showTodayStatus();
  followClock(followDay);
  keepOfflineLater();
  return {
    /** @param {View} view */
    draw(view) {
      const severalHere =
        taps.table === host.local && view.scores.filter((row) => row.is_person).length > 1;
      byId("open-players").hidden = !severalHere || view.phase === "match-over";
      drawOdds(view, taps);
      drawScores(view);
      drawResult(view, taps.table);
      drawSending(view, taps.table);
      drawHowToPlay(view.how_to_play);
      scorePad.draw();
      forChildren(view);
    },
    react() {
      followDay();
      const { view } = taps.table;
      if (!view || diceAreFlying()) return;
      const justEnded = watchForEnding(view, taps.table);
      if (justEnded && view.result) askToKeepHistory();
      if (justEnded && view.result && !view.for_children) inviteOnce(host, view.result);
      keepAwake(view.under_way);
      solveIfNeeded(() => taps.table);
    },
  };
}

/** @type {Parameters<typeof offerWhatIsAside>[2]} */
async function resume(key, save) {
  const question = tr("Give up this match and open that one?");
  if (key === "match" && host.local.underWay && !(await ask(question, tr("Open it")))) return false;
  return write(key, save);
}

/** The copy that Safari installs starts empty. */
function offerToPaste() {
  if (summary().matches || timesTold("paste")) return;
  const answer = (/** @type {boolean} */ wanted) => () => {
    noteTold("paste");
    clearNotice("paste");
    if (wanted) host.openHistory("paste");
  };
  const offers = { [tr("Paste")]: answer(true), [tr("Dismiss")]: answer(false) };
  notify("paste", tr("Did you copy your record in the browser? Paste it here."), offers);
}

/** @param {string[]} steps */
function drawHowToPlay(steps) {
  const list = byId("play-steps");
  if (list.textContent === steps.join("")) return;
  list.replaceChildren(...steps.map((step) => make("li", {}, step)));
}
