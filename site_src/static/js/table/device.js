// Connects a local table to this browser's engine, storage and notices.
/** @import {StartChoice} from "../engine/shapes.js" */
/** @import {Device} from "./local-table.js" */
import { engine } from "../engine/client.js";
import { post } from "../store/outbox.js";
import { knownPeople, onPeopleChange } from "../store/summary.js";
import { SaveSlot } from "../store/save-slot.js";
import { watch } from "../store/storage.js";
import { sentences, tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { baked } from "../ui/baked-data.js";
import { config, root } from "../ui/site.js";
import { addTable, bakedSummary, tableFiles } from "./baked.js";
import { LocalTable } from "./local-table.js";
import { unrecorded } from "./solo-scores.js";

/** @type {Map<string, Promise<void>>} By file. */
const fetches = new Map();

/** @type {Device["file"]} */
const file = (matches) => post({ matches });
/** @type {Device["noteScore"]} */
const noteScore = (id, score) => unrecorded.set(id, score);

/**
 * If it fails, play waits for the engine, as it does under other rules.
 * @param {string} file
 */
async function fetchTable(file) {
  const json = fetch(new URL(`${config.build}/${file}`, root)).then((response) => response.json());
  addTable(baked, await json.catch(() => ({})));
}

/**
 * @param {import("../store/storage.js").Key} name Where the match is saved.
 * @param {Device["fresh"]} fresh
 * @param {() => void} onChange
 * @param {Pick<Device, "throwDice" | "now" | "rematch">} [given] In place of the usual ones.
 */
export function tableOnDevice(name, fresh, onChange, given) {
  const services = { build: config.build, baked, knownPeople, play, file, noteScore, onFault };
  const slot = new SaveSlot(name);
  /** @type {string | undefined} The rules whose baked turn was last asked for. */
  let fetchedFor;
  const fetchBakedTurn = () => {
    const rules = table.awaitedStart?.choice?.rules ?? table.view?.game;
    if (rules === fetchedFor) return;
    fetchedFor = rules;
    for (const name of tableFiles(baked, rules ?? "")) {
      if (!fetches.has(name)) fetches.set(name, fetchTable(name));
      fetches.get(name)?.then(() => table.showNewlyBaked());
    }
  };
  const changed = () => {
    fetchBakedTurn();
    onChange();
  };
  const table = new LocalTable({ ...services, ...given, slot, fresh, onChange: changed });
  fetchBakedTurn();
  onPeopleChange(() => table.askForView());
  watch(name, () => table.followOtherTab());
  addEventListener("pageshow", () => table.followOtherTab());
  return table;
}

/**
 * The game that a choice would start.
 * @param {StartChoice} choice
 */
export const summarise = async (choice) =>
  bakedSummary(baked, choice) ?? engine.call("play.summarise", { choice });

/** @type {Device["play"]} */
async function play(request) {
  const reply = await engine.call("play.act", request);
  const { refusal, remark } = reply;
  clearNotice("fault");
  if (refusal || remark)
    notify("refusal", remark || sentences(tr("That could not be done."), refusal));
  else if (request.actions.some((action) => action.do === "start")) clearNotice("refusal");
  return reply;
}

/** @type {Device["onFault"]} */
function onFault(error, { retry, abandon }) {
  notify(
    "fault",
    sentences(tr("Something went wrong."), error.message, tr("Your match is saved.")),
    {
      [tr("Try again")]: retry,
      [tr("Put it aside and start afresh")]: abandon,
    },
  );
}
