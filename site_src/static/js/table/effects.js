// Sound, if it has been chosen, and the confetti for a shut box.
/** @import {SoundName} from "./sound.js" */
import { preferences } from "../store/preferences.js";
import { byId, make, motionWanted } from "../ui/dom.js";

/** @type {typeof import("./sound.js") | undefined} */
let sound;

/** Sound that cannot be downloaded is done without. */
export async function loadSoundIfChosen() {
  if (preferences.sound) sound ??= await import("./sound.js").catch(() => undefined);
}

/** @param {SoundName} name */
export function playSound(name) {
  if (preferences.sound) sound?.play(name);
}

export function throwConfetti() {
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
