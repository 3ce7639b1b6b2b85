// Picking tiles is matching against the engine's list of legal moves.
/** @import {BoxView} from "../engine/shapes.js" */
import { fillIn, tr } from "./language.js";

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
  if (!box.open.includes(id))
    return { picked, remark: tr("The {tile} is already shut.", { tile: tile.number }) };
  if (picked.includes(id)) {
    const raised = [id, ...box.tiles.filter(({ cover }) => cover === id).map((each) => each.id)];
    return { picked: picked.filter((other) => !raised.includes(other)), remark: "" };
  }
  const together = [...picked, id].sort((a, b) => a - b);
  const fits = (/** @type {number[]} */ some) => moves.some((move) => includesAll(move, some));
  const covered = box.open.includes(tile.cover) && !picked.includes(tile.cover);
  if (covered || !fits([id])) return { picked, remark: box.why[id] };
  if (fits(together)) return { picked: together, remark: "" };
  const misfit = fillIn(box.misfit, { tile: tile.number, ...sumOf(box, together) });
  // A back tile cannot go down alone while its cover stands.
  if (box.open.includes(tile.cover)) return { picked, remark: misfit };
  if (moves.some((move) => isMove(move, [id]))) return { picked: [id], remark: "" };
  const restarted = tr("Now only the {tile} is down.", { tile: tile.number });
  return { picked: [id], remark: `${misfit} ${restarted}`.trim() };
}
