// The buttons under the box, and the keys that stand for them.
/** @import {View} from "../engine/shapes.js" */
/** @import {Computer} from "./computer.js" */
/** @import {Taps} from "./taps.js" */
import { byId, onButton, setText, setUsable } from "../ui/dom.js";
import { digitOf, letterOf } from "../ui/keys.js";
import { tr } from "../ui/language.js";
import { landDice } from "./flight.js";
import { positionTold, tell } from "./status.js";

/** @type {Record<string, string[]>} A key presses whichever of its buttons is shown. */
const BUTTON_KEYS = {
  r: ["roll-two"],
  o: ["roll-one", "one-die-only"],
  b: ["best"],
  n: ["next-turn", "pass-dice", "play-again", "room-offer"],
};

/** @type {Record<string, (view: View, picked: number[]) => string>} What each key says again. */
const SPOKEN_KEYS = {
  p: positionTold,
  s: (view) => view.totals || tr("Nobody has a score yet."),
};

/**
 * @param {Taps} taps
 * @param {Computer} computer
 */
export function listenToControls(taps, computer) {
  /** @param {number} count */
  const roll = (count) => {
    if (taps.table.view?.actor === "person") taps.roll(count);
  };
  /** @type {Record<string, () => void>} */
  const actions = {
    "roll-two": () => roll(2),
    "roll-one": () => roll(1),
    dice() {
      if (!firstShown(["roll-two", "roll-one"])) return;
      const counts = taps.dice.map(({ count }) => count);
      roll(taps.advised ? counts[0] : Math.max(...counts));
    },
    "pass-dice": () => taps.commit(),
    "next-turn"() {
      if (!taps.table.busy) taps.table.act([{ do: "next" }]);
    },
    "play-again"() {
      if (!taps.table.busy) taps.table.rematch();
    },
    pause: () => computer.togglePause(),
    skip: () => computer.skip(),
    best: () => taps.pickBest(),
    "take-back"() {
      // On the score pad, this button belongs to score-pad.js.
      if (taps.table.view?.entry !== "pad") taps.takeBack();
    },
    "one-die-only"() {
      if (taps.entered.length === 1) taps.roll(1, taps.entered);
    },
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  onButton(byId("rack"), (tile) => {
    if (taps.table.view?.entry !== "pad") taps.tapTile(Number(tile.dataset.id));
  });
  onButton(byId("pad"), (die) => taps.enterDie(Number(die.dataset.face)));
  byId("game").addEventListener("keydown", (event) => onKey(event, taps));
}

/** @param {string[]} ids */
const firstShown = (ids) => ids.map(byId).find((element) => element.offsetParent !== null);

/**
 * @param {KeyboardEvent} event
 * @param {Taps} taps
 */
function onKey(event, taps) {
  const { ctrlKey, metaKey, altKey, target } = event;
  const { view } = taps.table;
  const isTyping = target instanceof Element && target.matches("input, select, textarea");
  if (ctrlKey || metaKey || altKey || isTyping || !view) return;
  if (event.repeat) {
    // A held Enter would play through results before they could be read.
    if (event.key === "Enter") event.preventDefault();
    return;
  }
  const [digit, letter] = [digitOf(event), letterOf(event)];
  const button = firstShown(BUTTON_KEYS[letter] ?? []);
  if (digit && view.entry === "pad") {
    // The digit is then typed into the field.
    byId("pad-score").focus();
    return;
  }
  if (digit) enterNumber(digit, view, taps);
  else if (button) button.click();
  else if (letter in SPOKEN_KEYS) sayAgain(SPOKEN_KEYS[letter](view, taps.picked), taps);
  else return;
  event.preventDefault();
}

/**
 * @param {number} number
 * @param {View} view
 * @param {Taps} taps
 */
function enterNumber(number, view, taps) {
  landDice();
  const isDie = view.entry === "own" && taps.diceToEnter.length > 0;
  if (!isDie) taps.tapNumber(number);
  else if (number <= byId("pad").children.length) taps.enterDie(number);
}

/**
 * @param {string} words
 * @param {Taps} taps
 */
function sayAgain(words, taps) {
  landDice();
  // A screen reader speaks only what has changed, and the same key may be pressed twice.
  tell("");
  taps.say(words);
}

/**
 * @param {View} view
 * @param {Taps} taps
 * @param {Computer} computer
 */
export function drawControls(view, taps, computer) {
  const focused = document.activeElement;
  const [own, pad] = [view.entry === "own", view.entry === "pad"];
  const [over, person] = [view.phase === "match-over", view.actor === "person"];
  const playing = view.phase === "roll" || view.phase === "choose";
  const computerPlays = playing && view.actor === "computer" && !own;
  const passing = person && playing && Boolean((taps.move ?? view.moves[0])?.then.passes);
  const rolling = playing && !own && !pad && !computerPlays && !passing;
  const counts = person ? taps.dice.map(({ count }) => count) : [];
  const onlyOneDie = counts.length === 1 && counts[0] === 1;
  const waitsForOthers = view.phase === "turn-over" && view.actor === "remote";
  const pausable = computerPlays || view.moves_on || (Boolean(view.computer) && computer.paused);

  show("best", view.help && !over && !pausable, person && view.phase === "choose");
  show("pause", pausable);
  show("open-review", over && !pad);
  show("take-back", own || pad, pad || view.can_take_back || taps.entered.length > 0);
  const { offer = "" } = taps.table;
  show("room-offer", Boolean(offer));
  setText(byId("room-offer"), offer);
  show("roll-two", !offer && ((rolling && !onlyOneDie) || waitsForOthers), counts.includes(2));
  show("roll-one", rolling && counts.includes(1));
  show("pass-dice", passing, Boolean(taps.move));
  show("pad-next", pad && playing);
  show("next-turn", view.phase === "turn-over" && !waitsForOthers);
  show("play-again", over && view.entry !== "day" && !offer, taps.table.canRematch);
  show("own-dice", own && playing && !passing, taps.diceToEnter.length > 0);
  const oneWillDo = taps.entered.length === 1 && taps.diceToEnter.includes(1);
  show("one-die-only", own && playing && !passing, oneWillDo);
  byId("pad-score").hidden = !(pad && playing);
  show("pad-shut", pad && playing);
  show("skip", !own && (computerPlays || view.moves_on || view.only_computers));
  show("show-odds", view.help && !over);
  show("share", over && view.entry !== "challenge");
  show("challenge", view.can_challenge);

  // The day's box cannot be played again, so Share takes the main place.
  byId("share").className = view.entry === "day" ? "primary" : "minor";
  setText(byId("next-label"), view.next_label);
  setText(byId("pause-label"), computer.paused ? tr("Resume") : tr("Pause"));
  byId("pause").toggleAttribute("data-paused", computer.paused);
  const advised = taps.advised && counts.length > 1 ? counts[0] : 0;
  byId("roll-one").classList.toggle("advised", advised === 1);
  byId("roll-two").classList.toggle("advised", advised === 2);
  byId("dice").classList.toggle("ready", rolling && counts.length > 0);

  const focusIsLost = focused?.closest(over ? ".play [hidden], #rack" : ".play [hidden]");
  if (focusIsLost) focusMainButton();
}

/**
 * @param {string} id
 * @param {boolean} shown
 * @param {boolean} usable
 */
function show(id, shown, usable = true) {
  byId(id).hidden = !shown;
  setUsable(byId(id), usable);
}

export function focusMainButton() {
  const main = [".main-actions > .primary", "#pad button", "#pause"]
    .flatMap((selector) => [...document.querySelectorAll(selector)])
    .find((element) => !element.closest("[hidden]"));
  if (main instanceof HTMLElement) main.focus({ preventScroll: true });
}
