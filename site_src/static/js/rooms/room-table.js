// A table in a room. It carries messages between the relays and the engine, which decides everything.
/** @import {PageAction, RoomIntent, RoomLink, RoomReply, RoomView} from "../engine/shapes.js" */
/** @import {Table} from "../table/table.js" */
/** @import {Keys, Seal} from "./seal.js" */
import { engine } from "../engine/client.js";
import { post } from "../store/outbox.js";
import { reasonOf } from "../ui/dom.js";
import { sentences, tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { Relays } from "./relays.js";
import { RoomStore } from "./room-store.js";
import { fromHex } from "./seal.js";

/** A timer that fired early would find nothing changed. */
const ALARM_MARGIN_MS = 20;

/** @implements {Table} */
export class RoomTable {
  /** @type {RoomView | null} */
  room = null;
  busy = false;
  drives = false;
  /** @type {RoomReply["since"]} */
  #since = {};
  /** @type {{place: string, tiles: number[]} | null} Ahead of what is published. */
  #picks = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #refreshIsQueued = false;
  #closed = false;
  #alarm = 0;
  /** @type {import("./room-store.js").OwnPart} */
  #own;
  #seal;
  #store;
  #onChange;

  /**
   * @param {{link: RoomLink, seal: Seal, keys: Keys, mqtt: unknown}} parts The keys are used
   *   unless this browser already has some for the room.
   * @param {() => void} onChange
   */
  constructor({ link, seal, keys, mqtt }, onChange) {
    this.link = link;
    this.relays = new Relays(seal, mqtt, () => this.checkWithEngine());
    this.#own = { identity: keys, helped: "", memory: {} };
    this.#seal = seal;
    this.#store = new RoomStore(seal.name);
    this.#onChange = onChange;
  }

  get view() {
    return this.room?.match?.view ?? null;
  }
  get record() {
    return this.room?.match?.record ?? null;
  }
  get matchId() {
    return this.record?.id;
  }
  get rolls() {
    return this.room?.match?.rolls ?? 0;
  }
  get picked() {
    const picks = this.#picks;
    if (picks && this.hasSeat && picks.place === this.room?.place) return picks.tiles;
    return this.room?.match?.picked ?? [];
  }
  get helped() {
    return this.#own.helped === this.room?.place;
  }
  get canRematch() {
    return Boolean(this.room?.can.includes("ready"));
  }
  get offer() {
    if (!this.room || this.view?.actor === "person") return "";
    const { can, playing, wait } = this.room;
    if (can.includes("sit") && !playing) return tr("Take a seat");
    return wait?.offer ?? "";
  }
  /** False in a tab that only watches, because another plays. */
  get hasSeat() {
    return this.#store.hasSeat;
  }
  get person() {
    return this.#own.memory.person ?? "";
  }

  /**
   * Makes this the tab that plays, with whatever an earlier one stored, and dials.
   * @param {RoomIntent} [first]
   * @returns {Promise<string>} Why the intent was refused, if it was.
   */
  takeOver(first) {
    return this.#enqueue(async () => {
      if (this.hasSeat || this.#closed) return "";
      await this.#store.claimSeat(() => this.relays.redial());
      const stored = this.#store.load();
      this.#own = stored?.own ?? this.#own;
      this.#picks = null;
      for (const envelope of stored?.envelopes ?? []) await this.relays.receive(fromHex(envelope));
      // This step finds the player's own document, which a relay must have before their flag.
      const refusal = await this.#step(first);
      if (this.#closed) this.standDown();
      else this.relays.connect(this.#own.identity.id, () => this.hasSeat);
      return refusal;
    });
  }

  /** The player keeps their place in the room, and `takeOver` returns to it. */
  standDown() {
    clearTimeout(this.#alarm);
    this.#store.releaseSeat();
    this.relays.hangUp();
  }

  close() {
    this.#closed = true;
    this.standDown();
    clearNotice("room-refusal");
  }

  /** @returns {Promise<boolean>} False if there are others to tell, and no relay has the news. */
  async leave() {
    if (!this.hasSeat || !this.room?.seated) return true;
    await this.intend({ do: "leave" });
    const delivered = await this.relays.delivered();
    return delivered || !this.room.others_seated;
  }

  /** @param {number} count The engine works out the faces. */
  throwDice(count) {
    return [count];
  }

  /**
   * @param {number[]} tiles
   * @param {boolean} helped
   */
  pick(tiles, helped = false) {
    const place = this.room?.place ?? "";
    this.#picks = { place, tiles };
    if (helped) {
      this.#own.helped = place;
      this.#save();
    }
    this.#onChange();
    this.intend({ do: "pick", tiles, place });
  }

  /** @param {PageAction[]} actions */
  act(actions) {
    const { match, place } = this.room ?? {};
    /** @type {RoomIntent} */
    let intent = { do: "play", actions, place };
    if (actions[0].do === "next") intent = { do: "look_on", turns: match?.turns };
    this.busy = true;
    this.#onChange();
    const step = () => this.#step(intent).finally(() => (this.busy = false));
    this.#enqueue(step).then(showRefusal);
  }

  rematch() {
    if (this.canRematch) this.intend({ do: "ready" });
  }

  /** However much news comes during one step, one more deals with it. */
  checkWithEngine() {
    if (this.#refreshIsQueued) return;
    this.#refreshIsQueued = true;
    this.#enqueue(() => {
      this.#refreshIsQueued = false;
      return this.#step();
    }).then(showRefusal);
  }

  /** @param {RoomIntent} intent */
  async intend(intent) {
    showRefusal(await this.#enqueue(() => this.#step(intent)));
  }

  /**
   * Steps run one at a time, so each of this player's documents extends the one before.
   * @param {() => Promise<string>} work It gives a refusal, or "".
   */
  async #enqueue(work) {
    const refusal = this.#queue.then(work).catch(reasonOf);
    const redraw = () => {
      if (!this.#closed) this.#onChange();
    };
    this.#queue = refusal.then(redraw).catch(reportError);
    await this.#queue;
    return refusal;
  }

  /** @param {RoomIntent} [intent] */
  async #step(intent) {
    if (this.#closed) return "";
    const { identity, memory } = this.#own;
    const { id, secret } = identity;
    const { messages, connected } = this.relays;
    const active = this.hasSeat;
    const here = connected.length ? connected.flatMap((relay) => relay.here) : null;
    const reply = await engine.call("room.step", {
      link: this.link,
      reader: { id, secret, active, memory },
      texts: messages.map(({ author, text }) => [author, text]),
      moment: { now: Date.now() / 1000, here, since: this.#since },
      intent,
    });
    const written = reply.written ? await this.#seal.seal(identity, reply.written) : null;
    // Another tab took over meanwhile. What this one has signed must never be sent.
    if (active && !this.hasSeat) return "";
    const kept = reply.kept.map((index) => messages[index]);
    this.relays.keep(messages, written ? [...kept, written] : kept, reply.contradicted);
    if (reply.for_history.length) post({ matches: reply.for_history });
    this.#own.memory = reply.memory;
    this.#save();
    if (written) this.relays.send(written);
    if (intent || situationOf(reply.view) !== situationOf(this.room)) clearNotice("room-refusal");
    this.room = reply.view;
    this.#since = reply.since;
    clearTimeout(this.#alarm);
    if (reply.due) {
      const wait = reply.due * 1000 - Date.now() + ALARM_MARGIN_MS;
      this.#alarm = setTimeout(() => this.checkWithEngine(), wait);
    }
    return reply.refusal;
  }

  #save() {
    this.#store.store(this.#own, this.relays.held);
  }
}

/**
 * A refusal is out of date once this has changed.
 * @param {RoomView | null} room
 */
const situationOf = (room) => JSON.stringify([room?.place, room?.match?.record.log, room?.can]);

/** @param {string} refusal */
function showRefusal(refusal) {
  if (refusal) notify("room-refusal", sentences(tr("That could not be done."), refusal));
}
