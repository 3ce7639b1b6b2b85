// What this browser keeps of one room: its keys and messages, and which tab may use them.
/** @import {RoomMemory} from "../engine/shapes.js" */
/** @import {Keys, Message} from "./seal.js" */
import { keys, parse, read, write } from "../store/storage.js";
import { tr } from "../ui/language.js";
import { notify } from "../ui/notices.js";
import { hex } from "../ui/random.js";
import { namespace } from "../ui/site.js";

const VERSION = 2;
const KEPT_FOR_MS = 30 * 24 * 60 * 60 * 1000;

/**
 * @typedef {object} OwnPart This player's side of a room.
 * @property {Keys} identity
 * @property {string} helped The last place at which they used a hint.
 * @property {RoomMemory} memory
 */

export class RoomStore {
  /** Two tabs signing for one player would look like cheating, so only the latest may. */
  hasSeat = false;
  #releaseLock = () => {};
  /** @type {`room:${string}`} */
  #key;

  /** @param {string} room */
  constructor(room) {
    this.#key = `room:${room}`;
    for (const name of keys("room:")) {
      const { version, used } = parse(read(name)) ?? {};
      // One of version 1 stays until older-room.js has filed its matches.
      const isStale = version === VERSION && Date.now() - used > KEPT_FOR_MS;
      if (isStale && name !== this.#key) write(name, null);
    }
  }

  /**
   * @param {() => void} onLost Called when another tab takes over.
   * @returns {Promise<void>}
   */
  claimSeat(onLost) {
    return new Promise((claimed) => {
      let granted = false;
      const hold = () => {
        granted = true;
        this.hasSeat = true;
        claimed();
        return new Promise((release) => (this.#releaseLock = () => release(null)));
      };
      navigator.locks.request(namespace + this.#key, { steal: true }, hold).catch(() => {
        if (granted) {
          this.hasSeat = false;
          onLost();
        } else {
          // A browser that blocks storage refuses locks too, and then no other tab has our keys.
          hold();
        }
      });
    });
  }

  releaseSeat() {
    this.hasSeat = false;
    this.#releaseLock();
  }

  /** @returns {{own: OwnPart, envelopes: string[]} | null} */
  load() {
    const { version, envelopes, ...own } = parse(read(this.#key)) ?? {};
    const isWhole = own.identity && own.memory && Array.isArray(envelopes);
    return version === VERSION && isWhole ? { own, envelopes } : null;
  }

  /**
   * @param {OwnPart} own
   * @param {Message[]} messages
   */
  store(own, messages) {
    if (!this.hasSeat) return;
    const envelopes = messages.map(({ envelope }) => hex(envelope));
    const stored = { ...own, version: VERSION, used: Date.now(), envelopes };
    if (write(this.#key, JSON.stringify(stored))) return;
    const text = tr(
      "This browser’s storage is blocked or full, so reloading would lose your seat.",
    );
    notify("storage", text, {});
  }
}
