// The moment while the dice are in the air. What they show is kept back until they land.
import { tumble } from "../ui/box.js";
import { byId } from "../ui/dom.js";
import { DOUBLE_TAP_MS, hold } from "../ui/guard.js";

/** @type {Animation[]} */
let animations = [];
let onLanding = () => {};

export const diceAreFlying = () => animations.length > 0;

export function throwDice() {
  stopDice();
  const thrown = document.hidden ? [] : tumble(byId("dice"));
  animations = thrown;
  if (!thrown.length) return;
  // The last die is the last to settle.
  thrown[thrown.length - 1].onfinish = () => {
    if (animations !== thrown) return;
    landDice();
    // A tap that was meant to land them comes a moment too late, and must not skip the result.
    for (const id of ["play-again", "next-turn"]) hold(byId(id), DOUBLE_TAP_MS);
  };
}

/** For a caller that is about to draw anyway. */
export function stopDice() {
  for (const animation of animations) animation.cancel();
  animations = [];
}

export function landDice() {
  if (!diceAreFlying()) return;
  stopDice();
  onLanding();
}

/**
 * Any tap lands the dice, and then does what it would have done. One on Roll only lands them.
 * @param {() => void} update
 */
export function landOnTaps(update) {
  onLanding = update;
  /** @param {Event} event */
  const land = (event) => {
    const { target } = event;
    const wouldRoll = target instanceof Element && target.closest("#dice, #roll-two, #roll-one");
    if (diceAreFlying() && wouldRoll) event.stopPropagation();
    landDice();
  };
  byId("game").addEventListener("click", land, { capture: true });
}
