// All that every visit to the game needs, but its first roll can do without.

/** @import {View} from "../engine/shapes.js" */
import { followDay } from "../day/notices.js";
import { followClock, showTodayStatus } from "../day/today.js";
import { keepOfflineLater } from "../engine/offline.js";
import { offerWayBack } from "../rooms/last-room.js";
import { offerWhatIsAside } from "../store/aside.js";
import { fileOrSayWhy } from "../store/history.js";
import { keepAwake } from "../table/awake.js";
import { prepareForChildren } from "../table/children.js";
import { fileWith } from "../table/device.js";
import { watchForEnding } from "../table/ending.js";
import { diceAreFlying } from "../table/flight.js";
import { drawOdds } from "../table/odds.js";
import { drawResult } from "../table/result.js";
import { ScorePad } from "../table/score-pad.js";
import { drawScores } from "../table/scoreboard.js";
import { solveIfNeeded } from "../table/solving.js";
import { byId, make } from "../ui/dom.js";
import { host, taps, update } from "./game.js";

export { askWhoIsPlaying, openChooser } from "../setup/chooser.js";
export { shareResult } from "../table/share.js";

export function start() {
  const [scorePad, forChildren] = [new ScorePad(taps), prepareForChildren(taps, update)];
  fileWith(fileOrSayWhy);
  offerWhatIsAside();
  offerWayBack();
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
      drawHowToPlay(view.how_to_play);
      scorePad.draw();
      forChildren(view);
    },
    react() {
      followDay();
      const { view } = taps.table;
      if (!view || diceAreFlying()) return;
      watchForEnding(view, taps.table);
      keepAwake(view.under_way);
      solveIfNeeded(() => taps.table);
    },
  };
}

/** @param {string[]} steps */
function drawHowToPlay(steps) {
  const list = byId("play-steps");
  if (list.textContent === steps.join("")) return;
  list.replaceChildren(...steps.map((step) => make("li", {}, step)));
}
