// A room's messages, and the relays that carry them.
/** @import {Bytes, Message, Seal} from "./seal.js" */
import { hex } from "../ui/random.js";
import { config } from "../ui/site.js";
import { Relay } from "./relay.js";
import { isSame } from "./topics.js";

const DELIVERY_MS = 3000;

export class Relays {
  /** @type {Relay[]} In the order of `config.relays`. */
  all = [];
  /** @type {Message[]} Those that the engine has found worth keeping. */
  held = [];
  /** @type {Message[]} Those that the engine has not seen. */
  #inbox = [];
  /** @type {string[]} The players who have signed two histories. */
  #contradicted = [];
  #seal;
  #mqtt;
  #onNews;

  /**
   * @param {Seal} seal
   * @param {unknown} mqtt The library.
   * @param {() => void} onNews
   */
  constructor(seal, mqtt, onNews) {
    this.#seal = seal;
    this.#mqtt = mqtt;
    this.#onNews = onNews;
  }

  get messages() {
    return [...this.held, ...this.#inbox];
  }

  get connected() {
    return this.all.filter(({ state }) => state === "connected");
  }

  /**
   * @param {string} player
   * @param {() => boolean} hasSeat Whether this tab is the one that plays.
   */
  connect(player, hasSeat) {
    this.hangUp();
    const prefix = `shutbox/${this.#seal.name}/`;
    const own = () => (hasSeat() ? this.held.find(({ author }) => author === player) : undefined);
    const topicOf = (/** @type {Message} */ message) => {
      const { author, envelope } = message;
      // Two histories from one player each get a topic of their own, so that everyone sees both.
      if (this.#contradicted.includes(author)) {
        return `${prefix}${author}-${hex(envelope.slice(0, 8))}`;
      }
      // Our copy of somebody's message may be old, so it must not replace theirs.
      return message === own() ? prefix + author : `${prefix}${author}-${player}`;
    };
    const client = {
      prefix,
      player,
      own,
      topicOf,
      held: () => this.held,
      isHere: () => hasSeat() && !document.hidden,
      receive: (/** @type {Bytes} */ envelope) => this.receive(envelope),
      onNews: this.#onNews,
    };
    this.all = config.relays.map(({ url }) => new Relay(this.#mqtt, url, client));
    this.redial();
  }

  /** A phone that wakes has a socket that only looks alive. Dialling is quicker than finding out. */
  redial() {
    for (const relay of this.all) relay.dial();
    this.#onNews();
  }

  hangUp() {
    for (const relay of this.all) relay.hangUp();
    this.all = [];
  }

  /** @param {Bytes} envelope */
  async receive(envelope) {
    const message = await this.#seal.open(envelope);
    if (message && !this.messages.some((known) => isSame(known, message))) {
      this.#inbox.push(message);
      this.#onNews();
    }
    return message;
  }

  /**
   * @param {Message[]} shown What the engine was shown.
   * @param {Message[]} kept
   * @param {string[]} contradicted
   */
  keep(shown, kept, contradicted) {
    this.#inbox = this.#inbox.filter((message) => !shown.includes(message));
    this.held = kept;
    this.#contradicted = contradicted;
    for (const relay of this.all) relay.refillSoon();
  }

  /** @param {Message} message */
  send(message) {
    for (const relay of this.all) relay.send(message);
  }

  /** Whether some relay has sent back this player's latest message, or does so within a moment. */
  async delivered() {
    const deadline = Date.now() + DELIVERY_MS;
    while (!this.connected.some((relay) => relay.hasOwnMessage)) {
      const hopeless = this.all.every(({ state }) => state === "failing");
      if (hopeless || Date.now() > deadline) return false;
      await new Promise((resume) => setTimeout(resume, 50));
    }
    return true;
  }
}
