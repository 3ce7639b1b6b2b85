// The advisor page. Each tap is drawn at once and sent to the engine, which has the last word.
/** @import {Advice, Edit, AdvisorInput, TileView} from "../engine/shapes.js" */
import { latestOnly } from "../ui/tasks.js";
import { ownQuery } from "../ui/address.js";
import { engine } from "../engine/client.js";
import { keepOfflineLater } from "../engine/offline.js";
import { showEngineStatus } from "../engine/status.js";
import { houseRules } from "../store/summary.js";
import { linkBox } from "../table/link-box.js";
import { drawTiles } from "../ui/box.js";
import { byId, inputById, onButton, reasonOf, setText, setUsable } from "../ui/dom.js";
import { drawMenus, onValue } from "../ui/fields.js";
import { guardAgainstDoubleTaps, hold } from "../ui/guard.js";
import { sentences, tr } from "../ui/language.js";
import { movesTable, oddsTable } from "../ui/odds-table.js";
import { solveWithProgress, warn } from "../study/shared.js";

const [page, rack, pad, message] = ["advisor", "rack", "pad", "message"].map(byId);
const rollField = inputById("roll");
const query = ownQuery() || houseRules();

/** @type {Advice | null} The last answer. */
let advice = null;
/** @type {Edit[]} What has been done since. */
let edits = [];
const newRequest = latestOnly();
/** @type {{tiles: TileView[], open: number[]} | null} */
let box = null;
/** @type {number[]} */
let faces = [];

/** Lets the box be set while the engine loads, if the build laid out a box for these rules. */
async function showLinkedBox() {
  const whole = await linkBox(query);
  if (!whole || advice) return;
  const asked = new URLSearchParams(query).get("open");
  const open = asked === null ? whole.open : asked.split(/[ ,]+/).filter(Boolean).map(Number);
  // Only the engine reads tiles that are written in any other way.
  if (!open.every((id) => whole.open.includes(id))) return;
  box = { tiles: whole.tiles, open };
  drawBox();
}

/** @param {Edit} [edit] */
async function send(edit) {
  if (edit) edits.push(edit);
  const request = newRequest();
  page.toggleAttribute("data-busy", true);
  drawBox();
  try {
    const entry = advice?.entry ?? null;
    const reply = await engine.call("advisor.advise", { query, entry, edits });
    if (request.aborted) return;
    // A link that can't be read stays in the address until something is changed.
    if (edits.length || !(reply.problem || reply.warning)) {
      history.replaceState(null, "", `?${reply.query}${location.hash}`);
    }
    if (edits.length || !advice) warn(reply.warning);
    advice = reply;
    edits = [];
    faces = reply.faces;
    box = { tiles: reply.tiles, open: reply.entry.open };
    draw(reply);
    if (!reply.solving || reply.problem) return;
    await solveWithProgress(reply.entry.chosen, () => !request.aborted);
    if (!request.aborted) send();
  } catch (error) {
    if (!request.aborted) {
      say(sentences(tr("The advisor lost its place."), reasonOf(error), tr("Try again.")), true);
    }
  } finally {
    if (!request.aborted) page.removeAttribute("data-busy");
  }
}

/** The move to light, unless the box has changed since it was advised. */
const bestMove = () => (edits.length ? undefined : advice?.moves[0]);

function drawBox() {
  rack.inert = !box;
  if (box) drawTiles(rack, box, { lit: bestMove()?.tiles });
  setUsable(byId("shut-best"), Boolean(bestMove()));
  for (const die of pad.querySelectorAll("button")) {
    const times = faces.filter((face) => face === Number(die.dataset.face)).length;
    die.setAttribute("aria-pressed", `${times > 0}`);
    die.toggleAttribute("data-twice", times > 1);
  }
}

/** @param {Advice} advice */
function draw({ entry, columns, moves, dice, ...advice }) {
  drawBox();
  if (document.activeElement !== rollField) rollField.value = typed(entry);
  drawMenus(byId("menus"), advice.form);
  say(advice.problem || advice.answer, Boolean(advice.problem));
  setText(byId("basis"), advice.basis);
  byId("one-die").hidden = !advice.may_be_one_die;
  byId("shut-best").hidden = advice.may_be_one_die;
  byId("odds-tables").replaceChildren(
    ...(moves.length ? [movesTable(columns, moves, (index) => shut(moves[index].tiles))] : []),
    ...(dice.length ? [oddsTable(advice.dice_heading, columns, dice)] : []),
  );
}

/** @param {AdvisorInput} entry */
const typed = ({ roll, first_die }) => (first_die ? `${first_die},` : roll);

/**
 * @param {string} text
 * @param {boolean} problem
 */
function say(text, problem) {
  setText(message, text);
  message.classList.toggle("problem", problem);
}

function focusDice() {
  pad.querySelector("button")?.focus();
}

/** @param {number[]} tiles */
function shut(tiles) {
  // The table on show belongs to a box that has since changed.
  if (!box || edits.length) return;
  box.open = box.open.filter((id) => !tiles.includes(id));
  faces = [];
  focusDice();
  send({ do: "shut", tiles });
}

onButton(rack, (tile) => {
  const id = Number(tile.dataset.id);
  if (!box) return;
  box.open = box.open.includes(id) ? box.open.filter((each) => each !== id) : [...box.open, id];
  send({ do: "flip", tile: id });
});
onButton(pad, (die) => {
  const face = Number(die.dataset.face);
  const isSecondDie = faces.length === 1 && Boolean(edits.length || advice?.entry.first_die);
  faces = isSecondDie ? [...faces, face] : [face];
  rollField.blur();
  send({ do: "die", face });
});
rollField.addEventListener("input", () => {
  faces = [];
  send({ do: "type", text: rollField.value });
});
byId("one-die").addEventListener("click", () => {
  focusDice();
  hold(byId("shut-best"));
  send({ do: "one-die" });
});
byId("shut-best").addEventListener("click", () => {
  const move = bestMove();
  if (move) shut(move.tiles);
});
byId("reset").addEventListener("click", () => {
  if (box) box.open = box.tiles.map(({ id }) => id);
  faces = [];
  rollField.value = "";
  send({ do: "reset" });
});
onValue(byId("menus"), (field, text) => send({ do: "choose", field, text }));

guardAgainstDoubleTaps();
showEngineStatus(page);
keepOfflineLater();
rollField.value = new URLSearchParams(query).get("roll") ?? "";
showLinkedBox();
send();
engine.start();
