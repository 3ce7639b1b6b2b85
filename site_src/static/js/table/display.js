// One drawing of the whole game, and the switches on the box: sound, full screen and the odds.
/** @import {View} from "../engine/shapes.js" */
/** @import {Computer} from "./computer.js" */
/** @import {Taps} from "./taps.js" */
import { engine } from "../engine/client.js";
import { prefer, preferences } from "../store/preferences.js";
import { byId } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { drawControls } from "./controls.js";
import { loadSoundIfChosen, playSound } from "./effects.js";
import { diceAreFlying, stopDice } from "./flight.js";
import { drawOpening, endOpening, isOpening } from "./waiting-box.js";
import { drawMatch } from "./screen.js";

/** @type {Map<string, ((view: View) => void) | null>} What draws each part, or null while it loads. */
const laterParts = new Map();

/**
 * @param {string} name
 * @param {() => Promise<(view: View) => void>} load Gives the function that draws the part.
 * @param {() => void} redraw
 */
function loadOnce(name, load, redraw) {
  if (laterParts.has(name)) return;
  laterParts.set(name, null);
  attempt(async () => {
    laterParts.set(name, await load());
    redraw();
  });
}

/**
 * Every match needs the details. Only some need the score pad, or the pictures for children.
 * @param {Taps} taps
 * @param {() => void} redraw
 */
function loadLaterParts(taps, redraw) {
  const details = async () => (await import("./details.js")).prepareDetails(taps);
  const children = async () => (await import("./children.js")).prepareForChildren(taps, redraw);
  const pad = async () => {
    const scorePad = new (await import("./score-pad.js")).ScorePad(taps);
    return () => scorePad.draw();
  };
  loadOnce("details", details, redraw);
  if (taps.table.view?.for_children) loadOnce("children", children, redraw);
  if (taps.table.view?.entry === "pad") loadOnce("pad", pad, redraw);
}

/**
 * @param {Taps} taps
 * @param {Computer} computer
 * @param {() => void} redraw
 */
export function drawGame(taps, computer, redraw) {
  const { view, busy, awaitedStart } = taps.table;
  taps.forgetEarlierMoment();
  loadLaterParts(taps, redraw);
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
      for (const drawPart of laterParts.values()) drawPart?.(view);
      drawControls(view, taps, computer);
    }
  }
  const waiting = busy || taps.awaitsBest;
  // Until Python is ready, play goes on without whichever parts are still loading.
  const incomplete = engine.state === "ready" && [...laterParts.values()].includes(null);
  byId("game").toggleAttribute("data-busy", waiting || incomplete || diceAreFlying());
  byId("game").toggleAttribute("data-waiting", waiting || Boolean(view?.awaits_engine));
  byId("sound").setAttribute("aria-pressed", `${preferences.sound}`);
  loadSoundIfChosen();
  computer.plan();
  taps.runQueued();
}

/**
 * @param {Taps} taps
 * @param {() => void} redraw
 */
export function listenToSwitches(taps, redraw) {
  byId("show-odds").addEventListener("click", () => {
    prefer({ odds: !preferences.odds });
    const { view, busy, picked } = taps.table;
    // Odds that were seen and then hidden again still count as help.
    if (view?.under_way && view.actor === "person" && !busy) taps.table.pick(picked, true);
    redraw();
  });
  byId("sound").addEventListener("click", async () => {
    prefer({ sound: !preferences.sound });
    redraw();
    await loadSoundIfChosen();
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
