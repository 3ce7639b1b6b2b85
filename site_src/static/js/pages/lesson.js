// The lesson in probability. The grid's answers are in the page, so only the experiment needs Python.
/** @import {BoxView} from "../engine/shapes.js" */
import { engine } from "../engine/client.js";
import { keepOfflineLater } from "../engine/offline.js";
import { showEngineStatus } from "../engine/status.js";
import { drawTiles } from "../ui/box.js";
import { byId, onButton, setText } from "../ui/dom.js";
import { listenToExperiment } from "../study/experiment.js";

/**
 * @typedef {object} Grid See builder/articles/probability.py.
 * @property {BoxView["tiles"]} tiles
 * @property {{totals: number[], ways: number, equals: string, words: string}[]} answers
 * @property {Record<string, number>} answer_for
 */

/** @type {Grid} */
const grid = JSON.parse(byId("grid-answers").textContent ?? "");
const everyTile = grid.tiles.map(({ id }) => id);
let open = everyTile;

/** @param {number[]} tiles The open ones, lowest first. */
function show(tiles) {
  open = tiles;
  drawTiles(byId("rack"), { tiles: grid.tiles, open });
  const { totals, ways, equals, words } = grid.answers[grid.answer_for[open.join()]];
  for (const cell of byId("grid").querySelectorAll("td")) {
    cell.toggleAttribute("data-usable", totals.includes(Number(cell.dataset.total)));
  }
  setText(byId("grid-ways"), `${ways}`);
  setText(byId("grid-equals"), equals);
  setText(byId("grid-words"), words);
}

onButton(byId("rack"), (tile) => {
  const tapped = Number(tile.dataset.id);
  if (open.includes(tapped)) show(open.filter((id) => id !== tapped));
  else show(everyTile.filter((id) => id === tapped || open.includes(id)));
});
byId("open-all").addEventListener("click", () => show(everyTile));
byId("shut-all").addEventListener("click", () => show([]));
show(everyTile);

listenToExperiment();
showEngineStatus(byId("experiment"));
keepOfflineLater();
engine.start();
