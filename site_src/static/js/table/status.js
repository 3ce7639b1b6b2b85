// The status region: the message under the box, and what only a screen reader is told beside it.
/** @import {View} from "../engine/shapes.js" */
/** @import {Taps} from "./taps.js" */
import { noteTold, timesTold } from "../store/told.js";
import { byId, make, setText } from "../ui/dom.js";
import { sentences, tr } from "../ui/language.js";
import { sumOf } from "../ui/picks.js";

const MOVES_WITH_A_TIP = 3;
/** @type {number | null} How many rolls there had been when the tip was shown, until it is counted. */
let tippedAt = null;

/** @param {number} rolls A tip counts once the next roll is on show, so it never goes mid-move. */
export function countTip(rolls) {
  if (tippedAt === null || tippedAt === rolls) return;
  tippedAt = null;
  noteTold("tip");
}

/**
 * @param {string} message
 * @param {string} unseen What the eye would read from the box itself.
 * @param {string} onTheFelt A sentence of the message that the dice already show.
 */
export function tell(message, unseen = "", onTheFelt = "") {
  // A screen reader speaks what is added, so a beginning that stays is not said all over again.
  const parts = [...byId("message").children];
  let kept = "";
  while (parts.length && `${message} `.startsWith(`${kept}${parts[0].textContent} `)) {
    kept += parts.shift()?.textContent;
  }
  if (!kept) byId("message").replaceChildren();
  for (const part of parts) part.remove();
  for (const sentence of message.slice(kept.length).split(/(?<=[.!?])(?= )/)) {
    const marks = { class: sentence === onTheFelt ? "visually-hidden" : "" };
    if (sentence) byId("message").append(make("span", marks, sentence));
  }
  setText(byId("unseen"), unseen);
}

export const lastSaid = () => byId("status").textContent?.trim() ?? "";

/**
 * @param {View} view
 * @param {Taps} taps
 */
export function drawStatus(view, taps) {
  const { table, remark, move, picked, diceToEnter } = taps;
  const rolled = view.comment ? view.message.slice(0, -view.comment.length).trim() : "";
  if (table.busy && byId("game").dataset.engine !== "ready" && !view.awaits_engine) {
    tell(tr("That is saved. Play goes on as soon as the game is ready."));
  } else if (remark) {
    tell(remark);
  } else if (view.computer && view.entry === "own" && diceToEnter.length) {
    tell(sentences(move?.pick.picked ?? "", view.computer.asks));
  } else if (move) {
    tell(aboutMove(view, move, taps), view.actor === "person" ? beforeRoll(move.then) : "");
  } else if (picked.length && view.entry !== "pad") {
    tell(
      sentences(view.message, tr("So far: {sum}.", { sum: sumOf(view, picked).sum })),
      "",
      rolled,
    );
  } else {
    const message = sentences(view.message, view.sequel);
    tell(message, unseenOf(view, message), rolled);
  }
}

/**
 * @param {View} view
 * @param {View["moves"][number]} move
 * @param {Taps} taps
 */
function aboutMove(view, { pick, then }, { advised, table }) {
  if (advised) return sentences(pick.advised, then.advised);
  const mayRollAgain = view.actor === "person" && !then.passes;
  if (!mayRollAgain || timesTold("tip") >= MOVES_WITH_A_TIP) return pick.picked;
  tippedAt = table.rolls;
  return sentences(pick.picked, view.tip);
}

/**
 * The totals as a turn begins, the open tiles with a person's roll, and the verdict at the end.
 * @param {View} view
 * @param {string} message
 */
function unseenOf(view, message) {
  if (view.result) {
    // With several players, the message itself names the winner.
    const { heading, lines, skill, table } = view.result;
    const verdict = [table.length ? view.totals : heading, lines[0] ?? "", skill?.line ?? ""];
    return sentences(
      ...verdict.filter((sentence) => sentence && !message.includes(sentence)).map(withFullStop),
    );
  }
  if (view.phase === "roll" || view.entry === "pad") {
    return sentences(view.round && withFullStop(view.round), view.totals, beforeRoll(view));
  }
  return view.phase === "choose" && view.actor === "person" ? view.standing : "";
}

/** @param {Pick<View, "dice" | "shutting">} outlook */
const beforeRoll = ({ dice, shutting }) =>
  sentences(dice.length > 1 ? tr("You may roll one die or two.") : "", shutting);

/**
 * The position, for somebody who asks for it again. Lowered tiles are told apart from open ones.
 * @param {View} view
 * @param {number[]} picked
 */
export function positionTold(view, picked) {
  if (!picked.length || view.entry === "pad")
    return sentences(view.message, view.standing, view.need);
  const listed = (/** @type {number[]} */ ids) => sumOf(view, ids).sum.replaceAll(" +", ",");
  const open = view.open.filter((id) => !picked.includes(id));
  const tiles = { down: listed(picked), open: listed(open) };
  return sentences(view.message, tr("Down: {down}. Still open: {open}.", tiles), view.need);
}

/** @param {string} words A heading has none, and would run into the next sentence. */
const withFullStop = (words) => (/[.!?]$/.test(words) ? words : `${words}.`);
