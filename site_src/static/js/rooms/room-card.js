// The room's own card: the whole lobby at first, and then under the box.
/** @import {RoomPerson, RoomQuestion, RoomView, StoredSeat} from "../engine/shapes.js" */
/** @import {RoomTable} from "./room-table.js" */
import { chooseRules } from "../setup/choices.js";
import { engine } from "../engine/client.js";
import { seatsField } from "../setup/seats.js";
import { ask } from "../ui/dialogs.js";
import { button, byId, make, setText, setUsable } from "../ui/dom.js";
import { locale, tr } from "../ui/language.js";
import { attempt } from "../ui/notices.js";
import { config, home } from "../ui/site.js";
import { invitation } from "./invitation.js";
import { introduction, lastOnlineSeat, rememberOnlineSeat } from "./own-seat.js";

/** @typedef {"host" | "guest" | "returning"} Visitor */

/** @type {Record<Visitor, string>} What the card says until the room itself can be shown. */
const OPENING = {
  host: tr("Making your room…"),
  guest: tr("A room is waiting for you. It opens once the game has loaded."),
  returning: tr("Going back to your room…"),
};
const PRIMARY = { class: "primary" };
const USUAL_TITLE = document.title;

export class RoomCard {
  #heading = make("h2", { id: "room-heading", tabindex: -1 }, tr("Online room"));
  #status = make("p", { id: "room-status", "aria-live": "polite" });
  #progress = make("progress", { max: 1 });
  #loading = make("label", { id: "room-loading" }, tr("Loading the game…"), this.#progress);
  #waitText = make("p", { "aria-live": "polite" });
  #goOn = button("", () => this.#table?.intend({ do: "go_on", wait: this.#table.room?.wait?.key }));
  #resume = button(tr("Finish that match"), () => this.#table?.intend({ do: "resume" }));
  #people = make("ol", { id: "room-people", "aria-label": tr("People in the room") });
  #who = make("div", {});
  #changeWho = button(tr("Change who you are"), () => this.#unfoldWho());
  // These two submit the form, which lets the field take a name that was typed but not added.
  #sit = make("button", PRIMARY, tr("Take a seat"));
  #start = make("button", PRIMARY, tr("Start the match"));
  #ready = button(tr("Play in the next match"), () => this.#table?.rematch(), PRIMARY);
  #playHere = button(tr("Play in this tab"), () => this.#table?.takeOver(), PRIMARY);
  #rules = make("p", { id: "room-rules" });
  #changeRules = button(tr("Change the rules"), () => attempt(() => this.#chooseRules()));
  #help = make("input", { type: "checkbox" });
  #helpField = make("label", { class: "tick" }, this.#help, tr("Allow the odds and hints"));
  #settings = make("div", { class: "room-settings" });
  #invitation = invitation();
  #relays = make("p", { id: "relay-names", class: "hint" });
  #card = make("div", { class: "card room" });
  /** @type {StoredSeat[]} The one seat that `#who` fills. */
  #seats = [];
  /** Whether "Take a seat" was tapped before the room had been found. */
  #wantsSeat = false;
  /** The field is folded away once the list of people shows its player, until they ask for it. */
  #whoIsUnfolded = false;
  /** @type {((room: RoomView) => boolean) | null} Whether the question on show still applies. */
  #questionApplies = null;
  #peopleDrawn = "";
  /** @type {RoomTable | null} Null while the engine loads. */
  #table = null;
  #visitor;

  /**
   * @param {Visitor} visitor
   * @param {() => unknown} leave
   */
  constructor(visitor, leave) {
    this.#visitor = visitor;
    const wait = make("div", { id: "wait" }, this.#waitText, this.#goOn);
    const news = [this.#heading, this.#status, this.#resume, this.#loading, wait];
    const buttons = [this.#sit, this.#start, this.#ready, this.#playHere];
    const form = make(
      "form",
      {},
      this.#who,
      this.#changeWho,
      make("div", { class: "actions" }, ...buttons),
    );
    this.#settings.append(this.#rules, this.#changeRules, this.#helpField);
    this.#card.append(
      make("div", { class: "room-news" }, ...news),
      this.#invitation.element,
      this.#people,
      make("div", { class: "room-own" }, form, this.#settings),
      make("div", { class: "room-foot" }, this.#relays, button(tr("Leave the room"), leave)),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (event.submitter === this.#sit) this.#askForSeat();
      else if (this.#table?.room?.others_seated) this.#table.intend({ do: "start" });
    });
    this.#help.addEventListener("change", () => {
      this.#table?.intend({ do: "help", allowed: this.#help.checked });
    });
    byId("room-offer").onclick = () => {
      if (this.#table?.room?.wait?.offer) this.#goOn.click();
      else form.requestSubmit(this.#sit);
    };
    // A friend's arrival must not take the field away from somebody who is typing in it.
    this.#who.oninput = () => (this.#whoIsUnfolded = Boolean(this.#table?.room?.seated));
    this.#showSeat(lastOnlineSeat());
    this.draw();
  }

  get seat() {
    return this.#seats[0];
  }

  get isAttached() {
    return this.#table !== null;
  }

  /** @param {RoomTable} table One that has taken its first step. */
  attach(table) {
    this.#table = table;
    this.#invitation.setLink(`${home}#room=${table.link.text}`);
    const { room, person } = table;
    if (room?.seated && room.can.includes("identify")) {
      this.#showSeat({ name: room.name, kind: "person", id: person || undefined });
    }
  }

  draw() {
    const room = this.#table?.room ?? null;
    const focused = document.activeElement;
    this.#moveTo(room?.match ? "room-bar" : "lobby");
    this.#loading.hidden = engine.state !== "loading" || room !== null;
    this.#progress.value = engine.progress;
    setText(this.#status, this.#statusOf(room));
    this.#resume.hidden = !room?.can.includes("resume");
    setText(this.#waitText, room?.wait?.text ?? "");
    setText(this.#goOn, room?.wait?.offer ?? "");
    // During a match, the box's main button makes the offer.
    this.#goOn.hidden = !room?.wait?.offer || Boolean(room.match);
    // A list of one would only repeat the name in the field.
    this.#drawPeople(room && (room.others_seated || room.match) ? room.people : []);
    this.#drawSeat(room);
    this.#drawSettings(room);
    setText(this.#relays, this.#relayLine());
    document.title = room?.title ? `${room.title} · ${USUAL_TITLE}` : USUAL_TITLE;
    if (room && this.#questionApplies?.(room) === false) this.#withdrawQuestion();
    if (focused?.closest(".room [hidden]")) this.#heading.focus({ preventScroll: true });
  }

  remove() {
    this.#card.remove();
    byId("lobby").hidden = true;
    byId("room-bar").hidden = true;
    delete byId("game").dataset.lobby;
    document.title = USUAL_TITLE;
    this.#withdrawQuestion();
  }

  /**
   * The question closes by itself, with no for an answer, if the room moves on meanwhile.
   * @param {RoomQuestion} question
   * @param {(room: RoomView) => boolean} stillApplies
   */
  async confirm({ text, yes }, stillApplies) {
    this.#questionApplies = stillApplies;
    const answer = await ask(text, yes);
    this.#questionApplies = null;
    return answer;
  }

  #withdrawQuestion() {
    if (this.#questionApplies) /** @type {HTMLDialogElement} */ (byId("confirm")).close();
  }

  /** @param {"lobby" | "room-bar"} id */
  #moveTo(id) {
    if (this.#card.parentNode === byId(id)) return;
    const inLobby = id === "lobby";
    byId("game").toggleAttribute("data-lobby", inLobby);
    byId("lobby").hidden = !inLobby;
    byId("room-bar").hidden = inLobby;
    byId(id).replaceChildren(this.#card);
    if (inLobby) this.#heading.focus();
  }

  /** @param {RoomView | null} room */
  #statusOf(room) {
    if (room?.stage === "halted") return room.status;
    if (room) return this.#trouble() || room.status;
    if (this.#wantsSeat) {
      return tr("You will get a seat as soon as the room opens, if one is free.");
    }
    return OPENING[this.#visitor];
  }

  #trouble() {
    const table = this.#table;
    if (!table?.hasSeat) {
      return tr("Your seat is being played in another tab. This one only watches.");
    }
    const states = table.relays.all.map(({ state }) => state);
    if (states.includes("connected")) return "";
    if (!navigator.onLine) {
      return tr("There is no network. The room will carry on when it is back.");
    }
    if (states.includes("connecting")) return tr("Connecting…");
    return tr("No relay can be reached, so the others can’t see what you do. Still trying…");
  }

  /** @param {RoomPerson[]} people */
  #drawPeople(people) {
    const key = JSON.stringify(people);
    if (key === this.#peopleDrawn) return;
    this.#peopleDrawn = key;
    const rows = people.map(({ label, colour, presence, notes, wins }) =>
      make(
        "li",
        { "data-colour": colour, "data-presence": presence },
        make("bdi", { class: "name" }, label),
        " ",
        make("small", {}, notes.join(", ")),
        " ",
        make("b", {}, wins),
      ),
    );
    this.#people.replaceChildren(...rows);
  }

  /** @param {RoomView | null} room */
  #drawSeat(room) {
    const can = room?.can ?? [];
    const stillLooking = room === null || room.stage === "searching";
    const isInvited = stillLooking && this.#visitor === "guest";
    if (this.#wantsSeat && !stillLooking) {
      this.#wantsSeat = false;
      if (can.includes("sit")) this.#introduce("sit");
    }
    const maySayWho = can.includes("identify") && (room?.seated || can.includes("sit"));
    const folded = Boolean(room?.seated && room.others_seated) && !this.#whoIsUnfolded;
    this.#who.hidden = !isInvited && (!maySayWho || folded);
    this.#changeWho.hidden = !maySayWho || !folded;
    this.#sit.hidden = isInvited ? this.#wantsSeat : !can.includes("sit") || Boolean(room?.match);
    this.#start.hidden = !can.includes("start");
    setUsable(this.#start, Boolean(room?.others_seated));
    // Between matches, the box's own "Play again" does this.
    this.#ready.hidden = !can.includes("ready") || room?.stage === "between";
    this.#playHere.hidden = this.#table?.hasSeat ?? true;
  }

  /** @param {RoomView | null} room */
  #drawSettings(room) {
    this.#settings.hidden = !room?.setup;
    this.#invitation.element.hidden = !room?.seated;
    if (!room) return;
    setText(this.#rules, room.rules);
    this.#changeRules.hidden = !room.can.includes("rules");
    this.#helpField.hidden = !room.can.includes("help");
    if (document.activeElement !== this.#help) this.#help.checked = room.help;
  }

  #relayLine() {
    const names = config.relays.map(({ url }, index) => {
      const { host } = new URL(url);
      const failing = this.#table?.relays.all[index]?.state === "failing";
      return failing ? tr("{relay} (not reachable)", { relay: host }) : host;
    });
    const relays = new Intl.ListFormat(locale()).format(names);
    if (config.relays.some((relay) => relay.public)) {
      return tr(
        "Messages are encrypted, and go through {relays}. A public relay may be slow or down.",
        { relays },
      );
    }
    return tr("Messages are encrypted, and go through {relays}.", { relays });
  }

  /** @param {StoredSeat} seat */
  #showSeat(seat) {
    this.#seats = [seat];
    const changed = () => {
      this.#whoIsUnfolded = false;
      const room = this.#table?.room;
      if (room?.seated && room.can.includes("identify")) this.#introduce("identify");
    };
    this.#who.replaceChildren(seatsField(this.#seats, { most: 1 }, changed));
  }

  #unfoldWho() {
    this.#whoIsUnfolded = true;
    this.draw();
    this.#who.querySelector("button")?.focus();
  }

  #askForSeat() {
    this.#wantsSeat = true;
    rememberOnlineSeat(this.seat);
    this.draw();
  }

  /** @param {"sit" | "identify"} action */
  #introduce(action) {
    rememberOnlineSeat(this.seat);
    this.#table?.intend(introduction(action, this.seat));
  }

  async #chooseRules() {
    const current = this.#table?.room?.setup;
    if (!current) return;
    const setup = await chooseRules(current);
    if (setup) await this.#table?.intend({ do: "rules", setup });
  }
}
