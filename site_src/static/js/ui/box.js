// Draws tiles and dice.
/** @import {BoxView} from "../engine/shapes.js" */
import { make, motionWanted } from "./dom.js";
import { tr } from "./language.js";

/**
 * The buttons are kept from one drawing to the next, so that they fall smoothly and keep focus.
 * @param {HTMLElement} rack
 * @param {Pick<BoxView, "tiles" | "open">} box
 * @param {{picked?: number[], playable?: number[] | null, lit?: number[]}} marks
 *   Open tiles that are not `playable` are greyed. `lit` ones are recommended.
 */
export function drawTiles(rack, { tiles, open }, { picked = [], playable = null, lit = [] } = {}) {
  const layout = tiles.map(({ id, number }) => `${id}:${number}`).join();
  if (rack.dataset.layout !== layout) {
    const back = tiles.filter(({ row }) => row).sort((a, b) => a.cover - b.cover);
    const front = tiles.filter(({ row }) => !row);
    Object.assign(rack.dataset, { layout, tiles: front.length, rows: back.length ? 2 : 1 });
    rack.replaceChildren(...[...back, ...front].map(newTile));
  }
  for (const { id, name, cover } of tiles) {
    const tile = /** @type {HTMLElement} */ (rack.querySelector(`[data-id="${id}"]`));
    const standing = open.includes(id) && !picked.includes(id);
    const covered = standing && open.includes(cover) && !picked.includes(cover);
    const out = standing && !covered && playable !== null && !playable.includes(id);
    const advised = standing && lit.includes(id);
    let [state, label] = ["open", name];
    if (!open.includes(id)) [state, label] = ["shut", tr("{name}, shut", { name })];
    else if (!standing) [state, label] = ["picked", tr("{name}, picked", { name })];
    else if (covered) label = tr("{name}, covered", { name });
    else if (out) label = tr("{name}, out of play", { name });
    tile.dataset.state = state;
    tile.setAttribute("aria-label", advised ? tr("{name}, best", { name: label }) : label);
    tile.toggleAttribute("data-covered", covered);
    tile.toggleAttribute("data-out", out);
    tile.toggleAttribute("data-lit", advised);
  }
}

/** @param {BoxView["tiles"][number]} tile */
const newTile = ({ id, number, row }) =>
  make(
    "button",
    { type: "button", class: "tile", "data-id": id, "data-number": number, "data-row": row },
    make("span", { class: "flap" }, `${number}`),
  );

/** @param {number[]} roll */
export function diceLabel([first, second]) {
  if (second) return tr("Dice: {first} and {second}", { first, second });
  return first ? tr("Dice: {first}", { first }) : tr("Dice: not rolled yet");
}

/**
 * One flat face.
 * @param {number} face
 */
export const newDie = (face) => make("span", { class: "die", "data-face": face });

/**
 * A cube with `face` uppermost. Its faces come in opposite pairs, which add up to 7.
 * @param {number} face
 */
function newSolidDie(face) {
  const sides = [1, 2, 3].filter((side) => side !== face && side !== 7 - face);
  const faces = [face, ...sides].flatMap((each) => [newDie(each), newDie(7 - each)]);
  const cube = make("span", { class: "cube" }, ...faces);
  return make("span", { class: "solid", "data-shows": face }, cube);
}

/**
 * @param {HTMLElement} holder
 * @param {number[]} roll Empty leaves the last dice lying there.
 */
export function drawDice(holder, roll) {
  const shown = [...holder.children].map((die) => die.getAttribute("data-shows"));
  if (roll.length && `${shown}` !== `${roll}`) holder.replaceChildren(...roll.map(newSolidDie));
}

/** How long the first die takes to settle. The second takes a little longer. */
export const TUMBLE_MS = 520;
/** When a die strikes the felt, as shares of that time. */
export const BOUNCES = [0.34, 0.66, 0.86];

/**
 * A die comes in from the player's side, and makes two shrinking hops. It is seen from above, so
 * it looks larger while it is in the air.
 * @param {number} lane 0 for the first die and 1 for the second, so that they do not collide.
 */
function path(lane) {
  const spread = lane ? 1.8 : 0.3;
  const at = (/** @type {number[]} */ [across, down, size]) =>
    `translate(${across * spread}em, ${down}em) scale(${size})`;
  return [
    { transform: at([0.9, 2.3, 1.55]), opacity: 0, easing: "ease-in" },
    { opacity: 1, offset: 0.06 },
    { transform: at([0.05, -0.42, 0.97]), offset: BOUNCES[0], easing: "ease-out" },
    { transform: at([0.3, -0.36, 1.22]), offset: 0.5, easing: "ease-in" },
    { transform: at([0.2, 0.08, 1]), offset: BOUNCES[1], easing: "ease-out" },
    { transform: at([0.08, 0.02, 1.06]), offset: 0.76, easing: "ease-in" },
    { transform: at([0.02, 0, 1]), offset: BOUNCES[2] },
    { transform: at([0, 0, 1]), opacity: 1 },
  ];
}

/**
 * The cube rolls through its other faces, goes a little too far, and rocks back to rest.
 * @param {Element} cube
 * @param {number} lane
 */
function spin(cube, lane) {
  const rest = getComputedStyle(cube).transform;
  const twist = (lane ? 1 : -1) * (150 + Math.random() * 120);
  const at = (/** @type {number[]} */ [x, y]) => `${rest} rotateX(${x}deg) rotateY(${y}deg)`;
  return [
    { transform: at([-560, twist]), easing: "cubic-bezier(0.3, 0.4, 0.7, 0.9)" },
    { transform: at([13, 0]), offset: BOUNCES[2], easing: "ease-in-out" },
    { transform: at([0, 0]) },
  ];
}

/**
 * Throws the dice that `drawDice` has drawn, unless motion is unwanted.
 * @param {HTMLElement} holder
 * @returns {Animation[]}
 */
export function tumble(holder) {
  if (!motionWanted()) return [];
  return [...holder.children].flatMap((die, lane) => {
    const duration = TUMBLE_MS + 50 * lane;
    const spins = [...die.children].map((cube) => cube.animate(spin(cube, lane), duration));
    return [die.animate(path(lane), duration), ...spins];
  });
}
