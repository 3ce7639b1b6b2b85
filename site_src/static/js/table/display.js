// One drawing of the whole game, and the switches on the box: sound, full screen and the odds.
/** @import {View} from "../engine/shapes.js" */
/** @import {Computer} from "./computer.js" */
/** @import {Taps} from "./taps.js" */
import { engine } from "../engine/client.js";
import { prefer, preferences } from "../store/preferences.js";
import { byId } from "../ui/dom.js";
import { drawControls } from "./controls.js";
import { playSound } from "./sound.js";
import { diceAreFlying, stopDice } from "./flight.js";
import { drawOpening, endOpening, isOpening } from "./waiting-box.js";
import { drawMatch } from "./screen.js";

/**
 * @param {Taps} taps
 * @param {Computer} computer
 * @param {((view: View) => void) | null} drawDetails Null until the first roll's extras have come.
 */
export function drawGame(taps, computer, drawDetails) {
  const { view, busy, awaitedStart } = taps.table;
  // With Python ready, a new match takes only a moment, and the old box stays until then.
  const oldBoxStays = engine.state === "ready" && !isOpening();
  if (!view || (awaitedStart && !oldBoxStays)) {
    stopDice();
    drawOpening(awaitedStart);
  } else {
    endOpening();
    drawMatch(view, taps, computer.skipping);
    if (!diceAreFlying()) {
      byId("game").toggleAttribute("data-children", view.for_children);
      drawDetails?.(view);
      drawControls(view, taps, computer);
    }
  }
  const waiting = busy || taps.awaitsBest;
  // Until Python is ready, play goes on without the details.
  const incomplete = engine.state === "ready" && !drawDetails;
  byId("game").toggleAttribute("data-busy", waiting || incomplete || diceAreFlying());
  byId("game").toggleAttribute("data-waiting", waiting || Boolean(view?.awaits_engine));
  byId("sound").setAttribute("aria-pressed", `${preferences.sound}`);
}

/**
 * @param {Taps} taps
 * @param {() => void} update
 */
export function listenToSwitches(taps, update) {
  byId("show-odds").addEventListener("click", () => {
    prefer({ odds: !preferences.odds });
    const { view, busy, picked } = taps.table;
    // Odds that were seen and then hidden again still count as help.
    if (view?.under_way && view.actor === "person" && !busy) taps.table.pick(picked, true);
    update();
  });
  byId("sound").addEventListener("click", () => {
    prefer({ sound: !preferences.sound });
    update();
    playSound("tile");
  });
  const fullScreen = byId("full-screen");
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
  document.addEventListener("fullscreenchange", () => {
    fullScreen.setAttribute("aria-pressed", `${Boolean(document.fullscreenElement)}`);
  });
}
