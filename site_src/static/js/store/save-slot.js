// A saved match, which every tab of this site shares.
/** @import {Correction, PageAction, StoredRecord, StoredSeat, View} from "../engine/shapes.js" */
import { tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { parse, read, write } from "./storage.js";
import { setAside } from "./aside.js";

const NEWEST_VERSION = 5;

/**
 * @typedef {object} Save
 * @property {StoredRecord} record
 * @property {PageAction[]} pending Taken, but not yet checked by the engine.
 * @property {number} seen How many finished turns have been looked at.
 * @property {number[]} picked
 * @property {boolean} helped
 * @property {string} tab The tab that wrote last.
 * @property {string} build The build that made `view`.
 * @property {View | null} view Of `record`. Only a cache, to draw before the engine is ready.
 * @property {Correction[]} [corrections] Of the score pad, so that they can be taken back.
 * @property {StoredSeat[]} [latecomers] Who will be seated by "Play again".
 * @property {string} [typed] A score on the pad that has yet to be written down.
 * @property {boolean} [paused] Whether the computer has been told to wait.
 */

export class SaveSlot {
  /** @type {string | null} What storage held when this tab last looked. */
  #text = null;
  /** Writing would destroy the only copy of something. */
  #locked = false;
  #isBehind = false;
  #name;

  /** @param {import("./storage.js").Key} name */
  constructor(name) {
    this.#name = name;
  }

  /** Whether another tab has written since this one last looked. */
  get changed() {
    const text = read(this.#name);
    return text !== null && text !== this.#text;
  }

  /**
   * @param {boolean} starting
   * @returns {Save | null}
   */
  load(starting) {
    this.#text = read(this.#name);
    if (this.#text === null) return null;
    const save = parse(this.#text);
    if (isSave(save)) return save;
    if (starting) this.giveUp(save?.version > NEWEST_VERSION ? "newer" : "damaged");
    else this.standBack();
    return null;
  }

  /** @param {Save} save */
  store(save) {
    const text = JSON.stringify({ ...save, version: NEWEST_VERSION });
    this.#isBehind = this.#locked || !write(this.#name, text);
    if (!this.#isBehind) {
      this.#text = text;
      clearNotice("storage");
      return;
    }
    notify(
      "storage",
      tr(
        "This match can’t be saved, because the browser’s storage is blocked or full. You can play on, but closing the page will lose it.",
      ),
      {},
    );
  }

  /** Removing works even when storage is full. */
  dropIfBehind() {
    if (this.#isBehind && !this.#locked && write(this.#name, null)) this.#text = null;
  }

  /**
   * @param {"damaged" | "newer"} kind
   * @param {string} [cause]
   * @param {string | null} [text] The save as it was first read.
   */
  giveUp(kind, cause, text = this.#text) {
    this.#locked = text !== null && !setAside(text, kind, cause);
  }

  /** Another tab has saved what this one cannot read, so that tab must be the newer. */
  standBack() {
    this.#locked = true;
    notify("newer", tr("A newer version of the site is open in another tab. Reload to join it."), {
      [tr("Reload")]: () => location.reload(),
    });
  }

  get text() {
    return this.#text;
  }
}

/**
 * The engine checks the record and the actions. This checks what the page itself relies on.
 * @param {any} save
 * @returns {save is Save}
 */
export function isSave(save) {
  return (
    [1, 2, 3, 4, NEWEST_VERSION].includes(save?.version) &&
    [save.pending, save.picked].every(Array.isArray) &&
    Number.isInteger(save.seen) &&
    typeof save.record?.log === "string"
  );
}
