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
  // Bounded, because damaged storage could hold merges that go round in a circle.
  for (let step = 0; step < Object.keys(people).length; step++) id = people[id]?.same_as ?? id;
  return id;
}

/**
 * Each person has their own colour. Any other seat, or a second of one colour, takes a free one.
 * @param {StoredSeat[]} seats
 * @param {People} people
 */
export function seatColours(seats, people) {
  const wanted = seats.map(({ id }) => people[identityNow(people, id ?? "")]?.colour);
  const free = COLOURS.filter((colour) => !wanted.includes(colour));
  let used = 0;
  return wanted.map((colour, index) => {
    if (colour !== undefined && wanted.indexOf(colour) === index) return colour;
    return free.shift() ?? used++ % COLOURS.length;
  });
}
