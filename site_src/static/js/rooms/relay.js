// One MQTT broker. It keeps each player's latest message, and is refilled whenever it loses one.
/** @import {Bytes, Message} from "./seal.js" */
/** @import {Packet} from "./topics.js" */
import { randomHex } from "../ui/random.js";
import { FLAG_SECONDS, MESSAGE_SECONDS, RENEWAL_SECONDS } from "./lifetimes.js";
import { isSame, MOST_TOPICS, Topics } from "./topics.js";

const LONGEST_PAUSE_MS = 30_000;
/** A hidden tab's timers may run only once a minute. */
const KEEP_ALIVE_SECONDS = { shown: 10, hidden: 150 };

/**
 * @typedef {object} Client What a relay needs from the room that uses it.
 * @property {string} prefix Of every topic in the room.
 * @property {string} player
 * @property {() => boolean} isHere Whether this tab has the seat, and is in sight.
 * @property {(envelope: Bytes) => Promise<Message | null>} receive
 * @property {() => Message | undefined} own This player's message, if this tab has the seat.
 * @property {() => Message[]} held Every message that the relay should have.
 * @property {(message: Message) => string} topicOf
 * @property {() => void} onNews The relay's state has changed, or who is here.
 */

/** @typedef {{topic: string, payload: Bytes | string, seconds: number}} Publication */

/**
 * Doubles with each failure, and differs between browsers, so that usually only one of them sends.
 * @param {number} failures
 */
const pause = (failures) =>
  Math.min(1000 * 2 ** failures, LONGEST_PAUSE_MS) * (0.6 + 0.4 * Math.random());

export class Relay {
  /** @type {"connecting" | "connected" | "failing"} Connected means that it echoes what we send. */
  state = "connecting";
  /** @type {any} */
  #socket = null;
  #topics = new Topics();
  #flagTopic = "";
  #subscribed = false;
  #hasEchoed = false;
  /** @type {Publication[]} */
  #lastRefill = [];
  #failedRefills = 0;
  #failedDials = 0;
  /** Opening a message takes a moment, so this keeps them in order. */
  #reading = Promise.resolve();
  /** For the next refill, or without a socket for the next dial. */
  #timer = 0;
  #mqtt;
  #url;
  #client;

  /**
   * @param {any} mqtt The library.
   * @param {string} url
   * @param {Client} client
   */
  constructor(mqtt, url, client) {
    this.#mqtt = mqtt;
    this.#url = url;
    this.#client = client;
  }

  /** The players whose flag says so. No result depends on it. */
  get here() {
    const raised = [...this.#topics.flags].filter(([, flag]) => flag === "here");
    return raised.map(([topic]) => topic.split("/")[3]);
  }

  get hasOwnMessage() {
    const own = this.#client.own();
    return !own || this.#topics.keeps(own);
  }

  dial() {
    this.hangUp();
    const { prefix, player } = this.#client;
    const connection = randomHex(7);
    // A topic for each connection, so that a dead one's will cannot clear its successor's flag.
    this.#flagTopic = `${prefix}here/${player}/${connection}`;
    const socket = this.#mqtt.connect(this.#url, {
      protocolVersion: 5, // For message expiry.
      clientId: `shutbox-${connection}`,
      keepalive: document.hidden ? KEEP_ALIVE_SECONDS.hidden : KEEP_ALIVE_SECONDS.shown,
      connectTimeout: 8000,
      reconnectPeriod: 0,
      will: { topic: this.#flagTopic, payload: "", retain: true },
      timerVariant: "native", // The default starts a worker from a blob, which the CSP forbids.
    });
    this.#socket = socket;
    const lost = () => {
      if (socket === this.#socket) this.#dialAgainSoon();
    };
    const subscribed = (/** @type {Error | null} */ refusal) => {
      if (socket !== this.#socket) return;
      this.#subscribed = !refusal;
      if (refusal) lost();
      else this.#refill();
    };
    /** @type {(topic: string, payload: Uint8Array, packet: Packet) => void} */
    const heard = (topic, payload, packet) => {
      const bytes = new Uint8Array(payload);
      this.#reading = this.#reading.then(() => this.#read(socket, topic, bytes, packet));
    };
    socket.on("close", lost).on("error", lost).on("message", heard);
    socket.on("connect", () => socket.subscribe(`${prefix}#`, subscribed));
  }

  /** With no goodbye, so that the broker carries out the will. */
  hangUp() {
    const socket = this.#socket;
    this.#socket = null;
    socket?.end(true);
    this.#forgetRefills();
    this.#subscribed = false;
    this.#hasEchoed = false;
    this.#topics = new Topics();
    if (this.state === "connected") this.state = "connecting";
  }

  /** @param {Message} message */
  send(message) {
    if (this.#subscribed) this.#publish(this.#publicationOf(message));
    this.refillSoon();
  }

  refillSoon() {
    if (!this.#subscribed || this.#timer) return;
    this.#timer = setTimeout(() => this.#refill(), pause(this.#failedRefills));
  }

  /**
   * @param {unknown} socket
   * @param {string} topic
   * @param {Bytes} bytes
   * @param {Packet} packet
   */
  async #read(socket, topic, bytes, packet) {
    const [kind, name] = topic.slice(this.#client.prefix.length).split("/");
    const message = name === undefined ? await this.#client.receive(bytes) : null;
    if (socket !== this.#socket || this.#topics.isOutdated(topic, packet)) return;
    if (kind === "here") this.#noteFlag(topic, new TextDecoder().decode(bytes));
    else this.#noteMessage(topic, message, packet);
    if (this.state !== "connected" && this.#hasEchoed && !this.#missing().length) {
      this.#forgetRefills();
      this.#become("connected");
    }
    this.refillSoon();
  }

  /**
   * @param {string} topic
   * @param {string} flag
   */
  #noteFlag(topic, flag) {
    const { flags } = this.#topics;
    const isOwn = topic === this.#flagTopic;
    if (!flag) flags.delete(topic);
    else if (isOwn || flags.size < MOST_TOPICS) flags.set(topic, flag);
    if (isOwn && !this.#hasEchoed) {
      this.#hasEchoed = true;
      this.#failedDials = 0;
      this.#forgetRefills();
      this.#become("connected");
    } else if (this.state === "connected") {
      this.#client.onNews();
    }
  }

  /**
   * @param {string} topic
   * @param {Message | null} message
   * @param {Packet} packet
   */
  #noteMessage(topic, message, { retain, properties }) {
    const { messages } = this.#topics;
    messages.delete(topic);
    if (!message) return;
    const isHeld = this.#client.held().some((held) => isSame(held, message));
    if (!isHeld && messages.size >= MOST_TOPICS) return;
    // A live message counts as new. If a broker shortened its life, we would resend it for ever.
    const secondsLeft = retain ? properties?.messageExpiryInterval : undefined;
    messages.set(topic, { message, expires: Date.now() + (secondsLeft ?? MESSAGE_SECONDS) * 1000 });
  }

  /**
   * This player's message goes before their flag, so whoever sees them here can get all their play.
   * @returns {Publication[]}
   */
  #missing() {
    const own = this.#client.own();
    const lacks = (/** @type {Message} */ message) => !this.#topics.keeps(message, RENEWAL_SECONDS);
    /** @type {Publication[]} */
    const missing = own && lacks(own) ? [this.#publicationOf(own)] : [];
    const flag = this.#client.isHere() ? "here" : "away";
    if (this.#topics.flags.get(this.#flagTopic) !== flag) {
      missing.push({ topic: this.#flagTopic, payload: flag, seconds: FLAG_SECONDS });
    }
    if (!this.#hasEchoed) return missing;
    const others = this.#client.held().filter((message) => message !== own && lacks(message));
    return [...missing, ...others.map((message) => this.#publicationOf(message))];
  }

  #refill() {
    const missing = this.#missing();
    const sentBefore = this.#lastRefill.map(({ payload }) => payload);
    const failed = missing.some(({ payload }) => sentBefore.includes(payload));
    this.#failedRefills = failed ? this.#failedRefills + 1 : 0;
    this.#lastRefill = missing;
    this.#timer = 0;
    for (const publication of missing) this.#publish(publication);
    if (missing.length) this.refillSoon();
    if (this.#failedRefills > 1) this.#become("failing");
    else if (this.#hasEchoed) this.#become("connected");
  }

  #forgetRefills() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#failedRefills = 0;
    this.#lastRefill = [];
  }

  /** @param {Message} message */
  #publicationOf(message) {
    const topic = this.#client.topicOf(message);
    return { topic, payload: message.envelope, seconds: MESSAGE_SECONDS };
  }

  /** @param {Publication} publication */
  #publish({ topic, payload, seconds }) {
    const properties = { messageExpiryInterval: seconds };
    this.#socket.publish(topic, payload, { retain: true, properties });
  }

  #dialAgainSoon() {
    const hadWorked = this.#hasEchoed;
    this.hangUp();
    this.#timer = setTimeout(() => this.dial(), pause(Math.min(this.#failedDials, 3)));
    this.#failedDials += 1;
    if (hadWorked) this.#client.onNews();
    else this.#become("failing");
  }

  /** @param {Relay["state"]} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.#client.onNews();
  }
}
