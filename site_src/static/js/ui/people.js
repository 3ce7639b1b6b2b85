// Who is in a seat today, and in what colour. shutbox/formats/people.py does the same for the engine.
/** @import {StoredPerson, StoredSeat} from "../engine/shapes.js" */

/** @typedef {Record<string, StoredPerson>} People By identity. */

export const COLOURS = [...Array(12).keys()];

/** A person's picture is stored as its place here, so only add to the end. */
export const PICTURES = [..."🦁🐳🦊🐸🦄🐼🐷🐢🐙🐝🦋🐶🐱🐰🐵🦖🚀🚂🌈🌻🍓🎈👑🤖"];

/**
 * Who somebody is, after any merges.
 * @param {People} people
 * @param {string} id
 */
export function identityNow(people, id) {
  return people[id]?.same_as ?? id;
}

/**
 * Each person has their own colour. Any other seat, or a second of one colour, takes a free one.
 * @param {StoredSeat[]} seats
 * @param {People} people
 */
export function seatColours(seats, people) {
  const wanted = seats.map(({ id }) => people[identityNow(people, id ?? "")]?.colour);
  const free = COLOURS.filter((colour) => !wanted.includes(colour));
  const numbers = seats.map(seatNumber);
  /** @type {number[]} */
  const given = [];
  let used = 0;
  // In order of their numbers, so that guests keep their colours when they change places.
  for (const index of [...seats.keys()].sort((a, b) => numbers[a] - numbers[b])) {
    const colour = wanted[index];
    const isFree = colour !== undefined && !given.includes(colour);
    given[index] = isFree ? colour : (free.shift() ?? used++ % COLOURS.length);
  }
  return given;
}

/**
 * After "Play again", a guest's number is in their identity and no longer their place.
 * @param {StoredSeat} seat
 * @param {number} index
 */
export const seatNumber = ({ id }, index) => Number(id?.match(/^seat-(\d+)$/)?.[1] ?? index + 1);
