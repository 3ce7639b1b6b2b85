// What one connection to a relay has learnt of a room's topics.
/** @import {Message} from "./seal.js" */

/** @typedef {{retain: boolean, properties?: {messageExpiryInterval?: number}}} Packet */

/** Anyone who can reach a relay can invent topics. */
export const MOST_TOPICS = 200;

/**
 * @param {Message} one
 * @param {Message} other
 */
export const isSame = (one, other) => one.author === other.author && one.text === other.text;

export class Topics {
  /** @type {Map<string, {message: Message, expires: number}>} */
  messages = new Map();
  /** @type {Map<string, string>} Each connection's flag, which says "here" or "away". */
  flags = new Map();
  /** @type {Set<string>} Those that have had a live message, as opposed to a retained one. */
  updated = new Set();

  /**
   * Some brokers send a topic's retained message after a live one that has replaced it.
   * @param {string} topic
   * @param {Packet} packet
   */
  isOutdated(topic, { retain }) {
    if (retain) return this.updated.has(topic);
    if (this.updated.size < MOST_TOPICS) this.updated.add(topic);
    return false;
  }

  /**
   * @param {Message} wanted
   * @param {number} seconds For at least how much longer.
   */
  keeps(wanted, seconds = 0) {
    const until = Date.now() + seconds * 1000;
    return [...this.messages.values()].some(
      ({ message, expires }) => isSame(message, wanted) && expires > until,
    );
  }
}
