// One drawing of the whole game, and the switches on the box: sound, full screen and the odds.
/** @import {View} from "../engine/shapes.js" */
/** @import {Computer} from "./computer.js" */
/** @import {Taps} from "./taps.js" */
import { engine } from "../engine/client.js";
import { prefer, preferences } from "../store/preferences.js";
import { byId } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { keepAwake } from "./awake.js";
import { drawControls } from "./controls.js";
import { loadSoundIfChosen, playSound } from "./effects.js";
import { diceAreFlying, stopDice } from "./flight.js";
import { drawOpening, endOpening } from "./opening.js";
import { drawMatch } from "./screen.js";
import { solveIfNeeded } from "./solving.js";

/** @type {Map<string, (view: View) => void>} The parts that only some matches need, by name. */
const extras = new Map();

/**
 * @param {string} name
 * @param {() => Promise<(view: View) => void>} load Gives the function that draws the part.
 * @param {() => void} redraw
 */
function loadOnce(name, load, redraw) {
  if (extras.has(name)) return;
  extras.set(name, () => {});
  attempt(async () => {
    extras.set(name, await load());
    redraw();
  });
}

/**
 * @param {View} view
 * @param {Taps} taps
 * @param {() => void} redraw
 */
function drawExtras(view, taps, redraw) {
  const loadPad = async () => {
    const pad = new (await import("./score-pad.js")).ScorePad(taps);
    return () => pad.draw();
  };
  const loadChildren = async () => (await import("./children.js")).prepareForChildren(taps, redraw);
  if (view.entry === "pad") loadOnce("pad", loadPad, redraw);
  if (view.for_children) loadOnce("children", loadChildren, redraw);
  byId("game").toggleAttribute("data-children", view.for_children);
  for (const draw of extras.values()) draw(view);
}

/**
 * @param {Taps} taps
 * @param {Computer} computer
 * @param {() => void} redraw
 */
export function drawGame(taps, computer, redraw) {
  const { view, busy, awaitedStart } = taps.table;
  taps.catchUp();
  // With Python ready, a new match takes only a moment, and the old box stays until then.
  if (!view || (awaitedStart && engine.state !== "ready")) {
    stopDice();
    drawOpening(awaitedStart);
  } else {
    endOpening();
    drawMatch(view, taps, computer.skipping);
    if (!diceAreFlying()) {
      drawExtras(view, taps, redraw);
      drawControls(view, taps, computer);
    }
  }
  const waiting = busy || taps.awaitsBest;
  byId("game").toggleAttribute("data-busy", waiting || diceAreFlying());
  byId("game").toggleAttribute("data-waiting", waiting || Boolean(view?.awaits_engine));
  byId("sound").setAttribute("aria-pressed", `${preferences.sound}`);
  loadSoundIfChosen();
  keepAwake(Boolean(view?.under_way));
  solveIfNeeded(() => taps.table);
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
