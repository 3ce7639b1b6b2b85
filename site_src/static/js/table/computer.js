// Plays out the computer's choices, which the engine makes, at a pace that can be followed.
/** @import {Taps} from "./taps.js" */

const PACE_MS = { roll: 800, pick: 1200, next: 2600 };
/** A long message earns a longer pause, so that a screen reader can finish saying it. */
const MS_A_LETTER = 40;

export class Computer {
  #skipping = false;
  #timer = 0;
  #planned = "";
  #taps;
  #covered;
  #lastSaid;

  /**
   * @param {Taps} taps
   * @param {() => boolean} covered Whether something hides the box, or the dice are in the air.
   * @param {() => string} lastSaid What the status region says.
   */
  constructor(taps, covered, lastSaid) {
    this.#lastSaid = lastSaid;
    this.#taps = taps;
    this.#covered = covered;
  }

  /** A tab that is only following another one stays paused, so that no turn is played twice. */
  get paused() {
    const { drives, paused } = this.#taps.table;
    return !drives || Boolean(paused);
  }

  get skipping() {
    return this.#skipping;
  }

  togglePause() {
    this.#skipping = false;
    this.#taps.table.pause?.(!this.paused);
  }

  /** Goes straight on until a person is wanted, or the match is over. */
  skip() {
    this.#skipping = true;
    this.#taps.table.pause?.(false);
  }

  /** Plans the next step, if there is one. Call it after every change. */
  plan() {
    const { view, busy, rolls } = this.#taps.table;
    if (view?.actor !== "computer" || view.phase === "match-over") this.#skipping = false;
    else if (view.computer?.hurries && view.entry !== "own") this.#skipping = true;
    const step = busy || this.paused || this.#covered() ? null : this.#nextStep();
    // A redraw that leaves the same step to come must not start its timer again.
    const planned = step ? `${view?.game} ${rolls} ${step.pace} ${this.#skipping}` : "";
    if (planned === this.#planned) return;
    this.#planned = planned;
    clearTimeout(this.#timer);
    if (!step) return;
    const run = () => {
      this.#planned = "";
      if (!this.#covered()) step.run();
    };
    const pause = Math.max(step.pace, MS_A_LETTER * this.#lastSaid().length);
    this.#timer = setTimeout(run, this.#skipping ? 0 : pause);
  }

  #nextStep() {
    const taps = this.#taps;
    const { view } = taps.table;
    if (view?.phase === "turn-over" && (view.moves_on || this.#skipping)) {
      return { pace: PACE_MS.next, run: () => taps.table.act([{ do: "next" }]) };
    }
    const choice = view?.computer;
    if (!choice) return null;
    if (view.phase === "choose" && !taps.move) {
      return { pace: PACE_MS.pick, run: () => taps.pick(choice.tiles) };
    }
    if (!choice.dice) return { pace: PACE_MS.roll, run: () => taps.commit() };
    return view.entry === "own" ? null : { pace: PACE_MS.roll, run: () => taps.roll(choice.dice) };
  }
}
