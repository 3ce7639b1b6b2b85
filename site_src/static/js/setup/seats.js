// Who is playing: the one control that every way of playing shares. It needs no engine.
/** @import {StoredSeat} from "../engine/shapes.js" */
import { knownPeople, onPeopleChange } from "../store/summary.js";
import { baked } from "../ui/baked-data.js";
import { button, make, setUsable } from "../ui/dom.js";
import { tr } from "../ui/language.js";
import { identityNow, seatColours, seatNumber } from "../ui/people.js";
import { nameOf, peoplePicker } from "./people-picker.js";
import { editPerson } from "./person.js";

/**
 * @typedef {object} SeatLimits
 * @property {number} [most]
 * @property {boolean} [computers]
 * @property {string[]} [taken] People who are not offered, as they are playing already.
 * @property {string} [legend]
 * @property {string} [guestLabel] In place of "You", for a lone guest.
 */

const COMPUTERS = { computer: tr("Computer"), gentle: tr("Gentle computer") };

/** @param {number} most */
export function whyFull(most) {
  if (most > baked.most_seats) return tr("Every seat is taken.");
  return tr(
    "Every seat is taken: with more, the wait for the dice gets long. For a crowd, use the score pad under “With a real box”.",
  );
}

/** A seat for somebody who gives no name. */
export const guest = () => ({ name: "", kind: "person" });
const isGuest = (/** @type {StoredSeat} */ seat) => seat.kind === "person" && !seat.name;
const isComputer = (/** @type {StoredSeat} */ seat) => seat.kind in COMPUTERS;

/**
 * Remembered seats, with today's names. Somebody who has since been merged sits only once.
 * @param {StoredSeat[]} seats
 * @returns {StoredSeat[]}
 */
export function seatsAsKnown(seats) {
  const seated = new Set();
  return seats.map((seat) => {
    if (seat.kind !== "person" || !seat.name.trim()) return { ...seat, name: "" };
    const id = identityNow(knownPeople(), seat.id ?? "");
    if (seated.has(id) || !knownPeople()[id]?.name) return guest();
    seated.add(id);
    return { name: knownPeople()[id].name, kind: "person", id };
  });
}

/**
 * @param {StoredSeat[]} seats Changed in place.
 * @param {SeatLimits} limits
 * @param {() => void} onChange
 */
export function seatsField(seats, limits = {}, onChange = () => {}) {
  return new SeatsField(seats, { most: baked.most_seats, ...limits }, onChange).element;
}

class SeatsField {
  #list = make("ol", { class: "seat-list" });
  #offers = make("div", { class: "chips" });
  #picker;
  #seats;
  #limits;
  #onChange;

  /**
   * @param {StoredSeat[]} seats
   * @param {SeatLimits & {most: number}} limits
   * @param {() => void} onChange
   */
  constructor(seats, limits, onChange) {
    this.#seats = seats;
    this.#limits = limits;
    this.#onChange = onChange;
    const legend = make("legend", {}, limits.legend ?? tr("Who is playing?"));
    this.#picker = peoplePicker({
      onPick: (id) => this.#seatPerson(id),
      taken: () => [...seats.map((seat) => seat.id), ...(limits.taken ?? [])],
      whyNot: () => (this.#hasRoom ? "" : whyFull(limits.most)),
    });
    const parts = [legend, this.#list, this.#offers, this.#picker.element];
    this.element = make("fieldset", { class: "seats-field" }, ...parts);
    this.#refresh();
    onPeopleChange(() => {
      if (this.element.isConnected) this.#changed();
    });
  }

  get #hasRoom() {
    const { most } = this.#limits;
    return most === 1 || this.#seats.length < most || this.#seats.some(isGuest);
  }

  /**
   * They take the only seat, or the first guest's, or else a new one.
   * @param {string} id
   */
  #seatPerson(id) {
    const seats = this.#seats;
    const seat = { name: knownPeople()[id].name, kind: "person", id };
    const free = this.#limits.most === 1 ? 0 : seats.findIndex(isGuest);
    if (free >= 0) seats[free] = seat;
    else this.#addSeat(seat);
    this.#changed();
  }

  /** @param {StoredSeat} seat A person goes ahead of any computers at the end of the list. */
  #addSeat(seat) {
    const seats = this.#seats;
    if (isComputer(seat)) seats.push(seat);
    else seats.splice(seats.findLastIndex((each) => !isComputer(each)) + 1, 0, seat);
  }

  /** @param {string} [focus] The key of the control that takes the focus, if not the same one. */
  #changed(focus) {
    const focused = document.activeElement;
    const key = focus ?? (this.element.contains(focused) && focused?.getAttribute("data-key"));
    this.#refresh();
    if (key) {
      // Not the name field, which would bring up a phone's keyboard.
      const control = this.element.querySelector(`[data-key="${key}"]`);
      /** @type {HTMLElement} */ (control ?? this.element.querySelector("button")).focus();
    }
    this.#onChange();
  }

  #refresh() {
    const seats = this.#seats;
    seats.splice(0, seats.length, ...seatsAsKnown(seats));
    const colours = seatColours(seats, knownPeople());
    this.#list.replaceChildren(
      ...seats.map((seat, index) => this.#row(seat, index, colours[index])),
    );
    this.#offers.replaceChildren(...this.#seatOffers());
    this.#picker.draw();
  }

  #seatOffers() {
    const { most, computers } = this.#limits;
    /**
     * @param {string} label
     * @param {string} kind
     */
    const offer = (label, kind) => {
      const add = () => {
        if (this.#seats.length >= most) return;
        this.#addSeat({ name: "", kind });
        this.#changed();
      };
      const element = button(label, add, { class: "add-seat", "data-key": `add-${kind}` });
      setUsable(element, this.#seats.length < most);
      return element;
    };
    if (most === 1) return [];
    const guestOffer = offer(tr("Add a guest"), "person");
    return computers ? [guestOffer, offer(tr("Add the computer"), "computer")] : [guestOffer];
  }

  /**
   * @param {StoredSeat} seat
   * @param {number} index
   * @param {number} colour
   */
  #row(seat, index, colour) {
    const seats = this.#seats;
    const number = index + 1;
    const row = make("li", { "data-colour": colour }, this.#occupant(seat, number));
    if (index > 0) {
      const moveUp = () => {
        seats.splice(index - 1, 2, seat, seats[index - 1]);
        this.#changed(`up-${Math.max(index - 1, 1)}`);
      };
      const named = {
        "aria-label": tr("Move player {number} up", { number }),
        "data-key": `up-${index}`,
      };
      row.append(button("↑", moveUp, named));
    }
    if (seats.length > 1 || !isGuest(seat)) {
      const remove = () => {
        seats.splice(index, 1);
        if (!seats.length) seats.push(guest());
        this.#changed(`remove-${Math.min(index, seats.length - 1)}`);
      };
      const named = {
        "aria-label": tr("Remove player {number}", { number }),
        "data-key": `remove-${index}`,
      };
      row.append(button("×", remove, named));
    }
    return row;
  }

  /**
   * @param {StoredSeat} seat
   * @param {number} number
   */
  #occupant(seat, number) {
    if (isComputer(seat)) {
      const kinds = Object.entries(COMPUTERS).map(([kind, label]) => new Option(label, kind));
      const menu = make("select", { "aria-label": tr("Player {number} is", { number }) }, ...kinds);
      menu.value = seat.kind;
      menu.addEventListener("change", () => {
        seat.kind = menu.value;
        this.#onChange();
      });
      return make("span", { class: "occupant name" }, menu);
    }
    if (!seat.id || isGuest(seat)) {
      const alone = this.#seats.filter((each) => !isComputer(each)).length === 1;
      const called = seatNumber(seat, number - 1);
      const label = make(
        "span",
        { class: "name" },
        alone ? (this.#limits.guestLabel ?? tr("You")) : tr("Player {number}", { number: called }),
      );
      return make("span", { class: "occupant" }, label, make("small", {}, tr("No name needed")));
    }
    const { id } = seat;
    const edit = button(
      tr("Edit"),
      () => editPerson(id, seat.name).then(() => this.#changed(`edit-${number}`)),
      {
        "aria-label": tr("Edit {name}", { name: seat.name }),
        "data-key": `edit-${number}`,
      },
    );
    return make("span", { class: "occupant" }, nameOf(id), edit);
  }
}
