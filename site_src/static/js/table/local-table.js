// A match on this device. Every action is saved first, then shown from baked views or by the engine.
/** @import {Baked, Calls, PageAction, PersonalScore, PlayReply, StartChoice, StoredRecord, StoredSeat, View} from "../engine/shapes.js" */
/** @import {Save, SaveSlot} from "../store/save-slot.js" */
/** @import {People} from "../ui/people.js" */
/** @import {Table} from "./table.js" */
import { clockOffset, now } from "../ui/clock.js";
import { randomHex, rollDie } from "../ui/random.js";
import { bakedStep } from "./baked.js";

/**
 * @typedef {object} Device What a table needs from the browser.
 * @property {SaveSlot} slot
 * @property {string} build
 * @property {Baked} baked
 * @property {() => People} knownPeople
 * @property {(count: number, rollsSoFar: number) => number[]} [throwDice]
 * @property {() => number} [now] In seconds, in place of the clock, to date a match by.
 * @property {() => void} [rematch] In place of the same set-up again.
 * @property {() => {record: StoredRecord, view: View | null}} fresh A match to begin with.
 * @property {(request: Calls["play.act"]["request"]) => Promise<PlayReply>} play
 * @property {(matches: StoredRecord[]) => void} file
 * @property {(id: string, score: PersonalScore) => void} noteScore
 * @property {(error: Error, ways: {retry: () => void, abandon: () => void}) => void} onFault
 * @property {() => void} onChange
 */

export const newMatch = () => ({ id: randomHex(12), started: now() });
const isStart = (/** @type {PageAction} */ action) => action.do === "start";

/** @implements {Table} */
export class LocalTable {
  canRematch = true;
  /** What the engine said of the last action, where the view does not show it. */
  news = "";
  #tab = randomHex(6);
  #device;
  #save;
  /** @type {View | null} The engine's last view, carried through as many actions as were baked. */
  view = null;
  /** How many of the pending actions `view` takes in. */
  #bakedCount = 0;
  /** @type {string | null} The save as it was found, until the engine has accepted it. */
  #unchecked = null;
  /** Whether that save came from another open tab. */
  #followed = false;
  /** @type {Promise<void> | null} */
  #settling = null;

  /** @param {Device} device */
  constructor(device) {
    this.#device = device;
    this.#save = this.#firstSave();
    this.#load(true);
    this.#deriveView();
  }

  get record() {
    return this.#save.record;
  }
  get picked() {
    // A move stays down while it waits for the engine.
    return this.#awaited[0]?.tiles ?? this.#save.picked;
  }
  get helped() {
    return this.#save.helped;
  }
  get typed() {
    return this.#save.typed;
  }
  get paused() {
    return Boolean(this.#save.paused);
  }
  get latecomers() {
    return this.#save.latecomers ?? [];
  }
  get busy() {
    return !this.view || this.#awaited.length > 0;
  }

  /** The pending actions that only the engine can show. */
  get #awaited() {
    return this.#save.pending.slice(this.#bakedCount);
  }
  get drives() {
    return this.#save.tab === this.#tab;
  }
  /** The id of the match on show, which may be ahead of the record. */
  get matchId() {
    const { record, pending } = this.#save;
    return pending.slice(0, this.#bakedCount).findLast(isStart)?.id ?? record.id;
  }
  /** That of the match which was started last, even if it is not on show yet. */
  get newestId() {
    return this.awaitedStart?.id ?? this.matchId;
  }
  /** A start that cannot be shown until the engine has answered. */
  get awaitedStart() {
    return this.#awaited.findLast(isStart);
  }
  get rolls() {
    const { record, pending } = this.#save;
    let count = record.log.split("r").length - 1;
    for (const action of pending.slice(0, this.#bakedCount)) {
      count = isStart(action) ? 0 : count + Number(action.do === "roll");
    }
    return count;
  }
  /** Whether starting again would throw away any play. */
  get underWay() {
    if (this.#awaited.length) return this.#awaited.at(-1)?.do !== "start";
    return this.view ? this.view.under_way : this.record.log !== "";
  }

  /** @param {number} count */
  throwDice(count) {
    return this.#device.throwDice?.(count, this.rolls) ?? Array.from({ length: count }, rollDie);
  }

  /**
   * @param {number[]} picked
   * @param {boolean} helped
   */
  pick(picked, helped = false) {
    if (!this.followOtherTab()) this.#commit({ picked, typed: "", helped: helped || this.helped });
  }

  /** @param {string} typed A score on the pad, in place of any tiles. */
  type(typed) {
    if (!this.followOtherTab()) this.#commit({ picked: [], typed });
  }

  /** @param {boolean} paused Either way, this tab takes over the computer's turns. */
  pause(paused) {
    if (!this.followOtherTab()) this.#commit({ paused });
  }

  /** @param {PageAction[]} actions */
  act(actions) {
    if (this.followOtherTab()) return;
    const time = { at: (this.#device.now ?? now)(), offset: clockOffset() };
    const timed = actions.map((action) =>
      ["roll", "score"].includes(action.do) ? { ...action, ...time } : action,
    );
    const paused = this.paused && !actions.some(isStart);
    const movesOn = actions.some((action) => !["amend", "join"].includes(action.do));
    const picks = movesOn ? { picked: [], typed: "", helped: false } : {};
    this.#commit({ pending: [...this.#save.pending, ...timed], paused, ...picks });
    this.checkWithEngine();
  }

  /** @param {StartChoice} [choice] Without one, the same set-up again. */
  start(choice) {
    this.followOtherTab();
    /** @type {PageAction} */
    const action = { do: "start", ...newMatch() };
    if (choice) action.choice = choice;
    else if (this.latecomers.length) action.joining = this.latecomers;
    this.#save = { ...this.#save, latecomers: [] };
    this.act([action]);
  }

  /** @param {StoredSeat[]} latecomers */
  seatNextTime(latecomers) {
    this.followOtherTab();
    this.#commit({ latecomers });
  }

  rematch() {
    if (this.#device.rematch) this.#device.rematch();
    else this.start();
  }

  /** Has the engine check the match, and takes over the computer's turns from any other tab. */
  checkWithEngine() {
    this.#settling ??= this.#settle(true);
  }

  /** Has the engine draw the match again, and leaves the computer's turns with their tab. */
  askForView() {
    this.#settling ??= this.#settle(this.drives);
  }

  /** The record, once it holds every action so far. */
  async settled() {
    await this.#settling;
    return this.record;
  }

  /** Call it when more baked views have arrived. */
  showNewlyBaked() {
    if (this.busy && this.#save.pending.length) this.#commit({ tab: this.#save.tab });
  }

  /**
   * Drops the save, and begins from this match.
   * @param {ReturnType<Device["fresh"]>} match
   */
  replace(match) {
    this.#commit({ ...this.#firstSave(), ...match });
    this.checkWithEngine();
  }

  /** Takes up whatever another tab has played, in place of writing over it. */
  followOtherTab() {
    if (!this.#device.slot.changed) return false;
    this.#load(false);
    this.#deriveView();
    this.#device.onChange();
    // That tab settles its own actions. Stepping in matters only if it has been closed.
    const stepIn = () => {
      if (this.busy) this.askForView();
    };
    if (this.busy) setTimeout(stepIn, 1000);
    return true;
  }

  /** @returns {Save} */
  #firstSave() {
    const { fresh, build } = this.#device;
    const play = { pending: [], seen: 0, picked: [], helped: false };
    return { ...fresh(), ...play, tab: this.#tab, build };
  }

  /** @param {boolean} starting */
  #load(starting) {
    const { slot, build, baked } = this.#device;
    const save = slot.load(starting);
    if (!save) return;
    this.#unchecked = slot.text;
    this.#followed = !starting;
    const hasEveryKey = Object.keys(baked.start).every((key) => key in Object(save.view));
    const drawable = save.build === build && hasEveryKey;
    this.#save = drawable ? save : { ...save, view: null, build };
  }

  /**
   * @param {Partial<Save>} change
   * @param {boolean} store
   */
  #commit(change, store = true) {
    const { slot, onChange } = this.#device;
    this.#save = { ...this.#save, ...(store && { tab: this.#tab }), ...change };
    // A pick must leave the very same view, as that is how taps know that nothing else happened.
    if (this.busy || "view" in change || "pending" in change) this.#deriveView();
    if (store) slot.store(this.#save);
    onChange();
  }

  #deriveView() {
    const { baked, knownPeople, noteScore } = this.#device;
    const { view, pending } = this.#save;
    [this.view, this.#bakedCount] = [view, 0];
    while (this.#bakedCount < pending.length) {
      const step = bakedStep(baked, this.view, this.#awaited, knownPeople());
      if (!step) return;
      this.view = step.view;
      this.#bakedCount += step.count;
      if (step.view.result?.personal) noteScore(this.matchId, step.view.result.personal);
    }
  }

  /** @param {boolean} store False only redraws, so that two tabs do not answer each other for ever. */
  async #settle(store) {
    const { play, knownPeople } = this.#device;
    let done = false;
    while (!done) {
      const { record, seen, pending, corrections = [] } = this.#save;
      const people = knownPeople();
      const request = { record, seen, actions: pending, people, corrections };
      const reply = await play(request).catch((error) => error);
      if (this.followOtherTab() || this.#save.record !== record) continue;
      if (reply instanceof Error) {
        done = !this.#recover(reply);
      } else {
        this.#accept(reply, pending, store);
        done = !this.#save.pending.length && people === knownPeople();
      }
    }
    this.#settling = null;
  }

  /**
   * @param {PlayReply} reply
   * @param {PageAction[]} answered
   * @param {boolean} store
   */
  #accept(reply, answered, store) {
    const { record, seen, corrections, view, picked, for_history } = reply;
    this.#unchecked = null;
    if (answered.length) this.news = reply.news;
    const pending = this.#save.pending.slice(answered.length);
    if (for_history.length) this.#device.file(for_history);
    if (for_history.length && view.result?.personal)
      this.#device.noteScore(record.id, view.result.personal);
    /** @type {Partial<Save>} */
    const change = { record, seen, corrections, pending, view };
    if (picked.length) change.picked = picked;
    this.#commit(change, store || answered.length > 0);
    // After a reload an older save would be played to another end, in place of this result.
    if (for_history.length) this.#device.slot.dropIfBehind();
  }

  /**
   * @param {Error & {kind?: string}} error
   * @returns {boolean} Whether there is now another match to check.
   */
  #recover(error) {
    const { slot, onFault } = this.#device;
    const found = this.#unchecked;
    const giveUp = (/** @type {string | null} */ text) => {
      const newer = error.kind === "newer";
      slot.giveUp(newer ? "newer" : "damaged", newer ? "" : error.message, text);
      this.#unchecked = null;
      this.#commit(this.#firstSave());
    };
    if (found === null || error.kind === "stopped") {
      const abandon = () => {
        giveUp(slot.text);
        this.checkWithEngine();
      };
      onFault(error, { retry: () => this.checkWithEngine(), abandon });
      return false;
    }
    if (this.#followed) slot.standBack();
    else giveUp(found);
    return !this.#followed;
  }
}
