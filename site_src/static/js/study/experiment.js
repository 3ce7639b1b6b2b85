// The lesson's experiment. Python plays the turns in batches, so that the class sees the line grow.
import { engine } from "../engine/client.js";
import { byId, inputById, motionWanted, onButton, reasonOf, setText } from "../ui/dom.js";
import { sentences, tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { randomHex } from "../ui/random.js";
import { drawRun, showShare } from "./run-chart.js";

const BATCHES_IN_A_RUN = 20;
const BATCH_MS = 80;
const UNKNOWN = "?";

/** The turns played in one way, since the class last started again. */
class Experiment {
  way = /** @type {HTMLInputElement} */ (byId("ways").querySelector(":checked"));
  seed = randomHex(16);
  /** @type {number[]} How many boxes had been shut, after each turn. */
  shutCounts = [];
  /** @type {number[]} The size of each batch that is still to play, or is being played. */
  batches = [];
}

/** @type {Experiment} */
let current;

function startAgain() {
  current = new Experiment();
  for (const id of ["share", "exact"]) setText(byId(id), UNKNOWN);
  for (const id of ["tally", "summary"]) setText(byId(id), "");
  byId("experiment").removeAttribute("data-busy");
  byId("run-figure").hidden = true;
}

/**
 * A run that is asked for during another, or before Python is ready, waits its turn.
 * @param {number} turns
 */
function run(turns) {
  const count = motionWanted() ? Math.min(turns, BATCHES_IN_A_RUN) : 1;
  const idle = current.batches.length === 0;
  current.batches.push(...Array(count).fill(turns / count));
  if (idle) playBatches(current);
}

/** @param {Experiment} experiment */
async function playBatches(experiment) {
  clearNotice("experiment");
  byId("experiment").setAttribute("data-busy", "");
  try {
    while (experiment === current && experiment.batches.length) await playBatch(experiment);
  } catch (error) {
    experiment.batches = [];
    notify("experiment", sentences(tr("Those turns could not be played."), reasonOf(error)));
  }
  if (experiment === current) byId("experiment").removeAttribute("data-busy");
}

/** @param {Experiment} experiment */
async function playBatch(experiment) {
  const { way, seed, shutCounts, batches } = experiment;
  const pause = new Promise((resolve) => setTimeout(resolve, BATCH_MS));
  const batch = await engine.call("lesson.run", {
    way: way.value,
    seed,
    turns: batches[0],
    turns_before: shutCounts.length,
    shut_before: shutCounts.at(-1) ?? 0,
  });
  await pause;
  if (experiment !== current) return;
  batches.shift();
  shutCounts.push(...batch.shut_counts);
  const turns = batches.reduce((sum, size) => sum + size, shutCounts.length);
  byId("run-figure").hidden = false;
  drawRun(byId("run-chart"), { shutCounts, turns, exact: Number(way.dataset.chance) });
  setText(byId("share"), batch.share);
  setText(byId("tally"), batch.tally);
  setText(byId("exact"), way.dataset.shown ?? UNKNOWN);
  if (!batches.length) setText(byId("summary"), batch.summary);
}

export function listenToExperiment() {
  const prediction = inputById("prediction");
  const predict = () => setText(byId("predicted"), showShare(prediction.valueAsNumber / 100));
  prediction.addEventListener("input", predict);
  // A tap on the slider where it already stands is a prediction too.
  prediction.addEventListener("click", predict);
  onButton(byId("runs"), ({ dataset }) => {
    if (dataset.turns) run(Number(dataset.turns));
    else startAgain();
  });
  byId("ways").addEventListener("change", startAgain);
  startAgain();
}
