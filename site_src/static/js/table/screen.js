// Draws the box and the felt, and throws the dice when there has been a roll.
/** @import {View} from "../engine/shapes.js" */
/** @import {Table} from "./table.js" */
/** @import {Taps} from "./taps.js" */
import { diceLabel, drawDice, drawTiles } from "../ui/box.js";
import { byId, setText } from "../ui/dom.js";
import { tr } from "../ui/language.js";
import { sumOf } from "../ui/picks.js";
import { playSound } from "./sound.js";
import { diceAreFlying, stopDice, throwDice } from "./flight.js";
import { drawStatus, tell } from "./status.js";

/**
 * @typedef {object} Drawn What the last whole drawing showed.
 * @property {Table} table
 * @property {number} rolls
 * @property {number} thrown Ahead of `rolls` while the dice are in the air.
 * @property {string} picked
 */

/** @type {Drawn | null} */
let last = null;

/**
 * @param {View} view
 * @param {Taps} taps
 * @param {boolean} hurried Whether the computer's turn is being skipped.
 */
export function drawMatch(view, taps, hurried) {
  const { table, picked } = taps;
  const before = last?.table === table ? last : null;
  const rolled = before !== null && table.rolls > before.rolls && view.roll.length > 0;
  if (rolled && table.rolls !== before.thrown) {
    before.thrown = table.rolls;
    // The same roll twice gives the same words, which must be spoken again.
    tell("");
    // Real dice have already been thrown, on the player's own table.
    if (view.entry !== "own" && !hurried) showThrow(view);
  }
  if (!rolled || picked.length || hurried) stopDice();
  if (diceAreFlying()) return;

  drawPlate(view);
  drawRack(view, taps);
  drawFelt(view, taps);
  drawStatus(view, taps);
  if (before && !rolled && `${picked}` !== before.picked) playSound("tile");
  last = { table, rolls: table.rolls, thrown: table.rolls, picked: `${picked}` };
}

/**
 * The picked tiles fall as the dice leave the hand, and nothing yet shows how they will land.
 * @param {View} view
 */
function showThrow(view) {
  drawTiles(byId("rack"), view);
  for (const id of ["target", "sum"]) setText(byId(id), "");
  drawDice(byId("dice"), view.roll);
  throwDice();
  playSound("roll");
}

/** @param {View} view */
function drawPlate(view) {
  const { phase, entry, ending } = view;
  Object.assign(byId("game").dataset, { phase, entry, ending, roll: `${view.roll}` });
  byId("box").dataset.colour = `${view.colour}`;
  byId("box").toggleAttribute("data-shared", view.scores.length > 1);
  byId("box").toggleAttribute("data-sides", view.sides.length > 0);
  // At the end, the title would only repeat the verdict.
  setText(byId("title"), view.result ? "" : view.title);
  setText(byId("round"), [view.name, view.round].filter(Boolean).join(" · "));
}

/**
 * @param {View} view
 * @param {Taps} taps
 */
function drawRack(view, { picked }) {
  const rack = byId("rack");
  // On the score pad, the picks are the tiles left standing.
  if (view.entry === "pad") {
    drawTiles(rack, { tiles: view.tiles, open: picked });
  } else {
    const greys = view.phase === "choose" && view.greying;
    const playable = greys ? view.moves.flatMap(({ pick }) => pick.tiles) : null;
    drawTiles(rack, view, { picked, playable });
  }
}

/**
 * @param {View} view
 * @param {Taps} taps
 */
function drawFelt(view, { entered, picked, move }) {
  const roll = entered.length ? entered : view.roll;
  drawDice(byId("dice"), roll);
  byId("dice").setAttribute("aria-label", diceLabel(roll));
  setText(byId("target"), entered.length ? "" : view.target);
  const showsSum = view.adds_up && !entered.length;
  setText(byId("sum"), showsSum ? sumSoFar(view, picked, Boolean(move)) : "");
  byId("sum").toggleAttribute("data-made", Boolean(move));

  const { shutting } = move ? move.then : view;
  byId("need").toggleAttribute("data-shutting", shutting !== "");
  if (view.awaits_engine && byId("game").dataset.engine !== "ready") {
    setText(byId("need"), tr("That score is saved. Play goes on once the game has loaded."));
  } else {
    setText(byId("need"), shutting || view.need);
  }
}

/**
 * @param {View} view
 * @param {number[]} picked
 * @param {boolean} isMove
 */
function sumSoFar(view, picked, isMove) {
  const { sum, total } = sumOf(view, picked);
  if (picked.length > 1) return `${sum} = ${total}`;
  return picked.length === 1 && !isMove ? `${sum} + …` : sum;
}
