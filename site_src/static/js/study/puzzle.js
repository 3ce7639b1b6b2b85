// One choice on a box of its own.
/** @import {Answer, Puzzle} from "../engine/shapes.js" */
import { diceLabel, drawDice, drawTiles } from "../ui/box.js";
import { button, make, onButton, setText, setUsable } from "../ui/dom.js";
import { tr } from "../ui/language.js";
import { afterTap, isMove } from "../ui/picks.js";

/**
 * It can be tried until it is right. With `once`, the first answer stands and the best is lit.
 * @param {Puzzle} puzzle
 * @param {(answer: Answer) => void} onAnswer Called for every complete try.
 */
export function makePuzzle(puzzle, onAnswer = () => {}, { once = false } = {}) {
  const moves = puzzle.answers.map(({ tiles }) => tiles);
  const playable = puzzle.roll.length ? moves.flat() : null;
  const rack = make("div", { class: "rack", role: "group", "aria-label": tr("Tiles") });
  const tray = make("div", { class: "tray" });
  const message = make("p", { class: "verdict", "aria-live": "polite" }, puzzle.prompt);
  const thatsAll = button("", () => give(answerPicked()), { class: "thats-all", hidden: "" });
  /** @type {number[]} */
  let picked = [];
  let over = false;

  const answerPicked = () => puzzle.answers.find(({ tiles }) => isMove(tiles, picked));
  const couldGrow = (/** @type {number[]} */ some) =>
    moves.some((move) => move.length > some.length && some.every((id) => move.includes(id)));

  /** @param {Answer} [answer] */
  function give(answer) {
    if (over || !answer) return;
    over = once;
    if (document.activeElement === thatsAll) rack.querySelector("button")?.focus();
    thatsAll.hidden = true;
    setText(message, answer.verdict);
    message.dataset.right = `${answer.right}`;
    if (once) {
      const best = answer.right ? undefined : puzzle.answers.find(({ right }) => right);
      // After a wrong answer the tiles stand again, so that the right one can be seen whole.
      if (best) drawTiles(rack, puzzle, { playable, lit: best.tiles });
      for (const each of box.querySelectorAll("button")) setUsable(each, false);
    }
    onAnswer(answer);
  }

  /** @param {number} id */
  function tap(id) {
    if (over) return;
    if (!playable) return setText(message, tr("Choose your dice first: one or two?"));
    const together = [...picked, id];
    const fits = moves.some((move) => together.every((each) => move.includes(each)));
    const afresh = answerPicked() && !picked.includes(id) && !fits;
    const tapped = afterTap(puzzle, moves, afresh ? [] : picked, id);
    picked = tapped.picked;
    drawTiles(rack, puzzle, { picked, playable });
    const answer = answerPicked();
    if (answer && !tapped.remark && !couldGrow(picked)) return give(answer);
    // In some styles one tile is a move, and so is that tile with another.
    thatsAll.hidden = !answer;
    if (answer) setText(thatsAll, tr("Shut just the {tile}", { tile: answer.label }));
    setText(message, tapped.remark || puzzle.prompt);
    delete message.dataset.right;
  }

  /** @param {Answer} answer */
  function diceButton(answer) {
    const choose = () => {
      if (over) return;
      for (const each of tray.children) each.setAttribute("aria-pressed", `${each === element}`);
      give(answer);
    };
    const element = button(answer.id === 1 ? tr("Roll one die") : tr("Roll two dice"), choose, {
      "aria-pressed": "false",
    });
    return element;
  }

  const dice = { class: "dice", role: "img", "aria-label": diceLabel(puzzle.roll) };
  if (playable) {
    drawDice(tray.appendChild(make("span", dice)), puzzle.roll);
    if (puzzle.target) tray.append(make("strong", { class: "target" }, puzzle.target));
    tray.append(thatsAll);
  } else {
    tray.append(...puzzle.answers.map(diceButton));
  }
  onButton(rack, (tile) => tap(Number(tile.dataset.id)));
  drawTiles(rack, puzzle, { playable });
  const box = make("div", { class: "box" }, rack, tray);
  return make("div", { class: "puzzle" }, box, message);
}
