// Plays a sound, if sound has been chosen.
/** @import {SoundName} from "./sound.js" */
import { preferences } from "../store/preferences.js";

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
