// Plays out the end of a turn or a match as it happens, and not again after a reload.
/** @import {View} from "../engine/shapes.js" */
/** @import {Table} from "./table.js" */
import { byId, make, motionWanted } from "../ui/dom.js";
import { playSound } from "./sound.js";

/** @type {{table: Table, rolls: number, ended: boolean} | null} */
let last = null;

/**
 * @param {View} view
 * @param {Table} table
 * @returns {boolean} Whether a turn or the match has only now ended.
 */
export function watchForEnding(view, table) {
  const before = last?.table === table ? last : null;
  const ended = view.ending !== "" || view.result !== null;
  const justEnded = before !== null && ended && (!before.ended || table.rolls > before.rolls);
  if (justEnded || !ended || !before) byId("box").toggleAttribute("data-just-ended", justEnded);
  if (justEnded) playEnding(view);
  last = { table, rolls: table.rolls, ended };
  return justEnded;
}

/** @param {View} view */
function playEnding(view) {
  if (view.ending === "shut") {
    throwConfetti();
    playSound("shut");
  } else if (view.result?.mood === "won") {
    playSound("won");
  } else if (view.ending === "dead") {
    playSound("dead");
  }
}

function throwConfetti() {
  if (!motionWanted()) return;
  const box = byId("box");
  const width = box.clientWidth;
  for (let piece = 0; piece < 36; piece++) {
    const scrap = box.appendChild(make("span", { class: "confetti", "data-colour": piece % 6 }));
    const across = (Math.random() - 0.5) * 0.9 * width;
    const up = 3 + Math.random() * 10;
    const highest = `translate(${across * 0.7}px, ${-up}rem) rotate(${across * 2}deg)`;
    const frames = [
      { opacity: 1, transform: "none", easing: "ease-out" },
      { opacity: 1, transform: highest, offset: 0.3, easing: "ease-in" },
      { opacity: 0.3, transform: `translate(${across}px, 9rem) rotate(${across * 5}deg)` },
    ];
    scrap.animate(frames, 1400 + Math.random() * 1100).onfinish = () => scrap.remove();
  }
}
