// Picking tiles is matching against the engine's list of legal moves.
/** @import {BoxView} from "../engine/shapes.js" */

/**
 * @param {number[]} tiles
 * @param {number[]} some
 */
const includesAll = (tiles, some) => some.every((tile) => tiles.includes(tile));

/**
 * @param {number[]} move
 * @param {number[]} picked
 */
export const isMove = (move, picked) => move.length === picked.length && includesAll(move, picked);

/**
 * One of the engine's sentences, with values in place of its named placeholders.
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 */
export const filled = (sentence, values) =>
  sentence.replace(/\{(\w+)\}/g, (placeholder, name) => `${values[name] ?? placeholder}`);

/**
 * The picks as a sum, such as "2 + 3" and 5.
 * @param {BoxView} box
 * @param {number[]} ids
 */
export function sumOf(box, ids) {
  const numbers = ids.map((id) => box.tiles.find((tile) => tile.id === id)?.number ?? 0);
  return { sum: numbers.join(" + "), total: numbers.reduce((a, b) => a + b, 0) };
}

/**
 * The picks after a tap, and what to say about it. A tile that fits no move with the others starts
 * a new pick.
 * @param {BoxView} box
 * @param {number[][]} moves
 * @param {number[]} picked
 * @param {number} id
 */
export function afterTap(box, moves, picked, id) {
  const tile = box.tiles.find((each) => each.id === id);
  if (!tile) return { picked, remark: "" };
  if (!box.open.includes(id)) return { picked, remark: `The ${tile.number} is already shut.` };
  if (picked.includes(id)) {
    const raised = [id, ...box.tiles.filter(({ cover }) => cover === id).map((each) => each.id)];
    return { picked: picked.filter((other) => !raised.includes(other)), remark: "" };
  }
  const together = [...picked, id].sort((a, b) => a - b);
  const fits = (/** @type {number[]} */ some) => moves.some((move) => includesAll(move, some));
  const covered = box.open.includes(tile.cover) && !picked.includes(tile.cover);
  if (covered || !fits([id])) return { picked, remark: box.why[id] };
  if (fits(together)) return { picked: together, remark: "" };
  const misfit = filled(box.misfit, { tile: tile.number, ...sumOf(box, together) });
  // A back tile cannot go down alone while its cover stands.
  if (box.open.includes(tile.cover)) return { picked, remark: misfit };
  return { picked: [id], remark: `${misfit} Now only the ${tile.number} is down.` };
}
