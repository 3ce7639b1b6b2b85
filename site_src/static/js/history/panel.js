// The History panel: a player's progress, the table, the calendar, the dice check and past matches.
/** @import {Waiting} from "../store/history-waiting.js" */
/** @import {Drawing} from "./cards.js" */
import { engine } from "../engine/client.js";
import { learnPeopleIn, recountOlderMatches } from "../store/history-counting.js";
import { rowsWhere } from "../store/history-database.js";
import { everywhere, snapshotWith } from "../store/history-waiting.js";
import { onPeopleChange } from "../store/people.js";
import { make, reasonOf, setText } from "../ui/dom.js";
import { sentences, tr } from "../ui/language.js";
import { makePanel } from "../ui/panel.js";
import { calendarOf, daysIn } from "../day/calendar.js";
import { diceSection, refill, section } from "./cards.js";
import { keepingSection } from "./keeping.js";
import { listSection, pageOfMatches } from "./list.js";
import { playerSection } from "./player.js";
import { tableSection } from "./table.js";

const panel = makePanel("history", tr("History"));
const note = make("p", { id: "history-note", role: "status" });
const recounted = make("progress", { "aria-label": tr("Earlier matches counted"), hidden: "" });
const content = make("div", { id: "history-content" });

/** @type {Waiting} */
let waiting;
/** Only the latest drawing reaches the screen. */
let drawings = 0;
let playerChoice = { player: "", rules: "" };
/** It is kept from one opening to the next, so that a pub night's table stays on Tonight. */
const tableChoice = { period: "", game: "", person: "" };

/** @param {Waiting} onTheTable */
export async function openHistory(onTheTable) {
  const { dialog, body } = panel;
  if (!content.isConnected) {
    const keeping = keepingSection(dialog, () => waiting, redraw);
    body.append(note, recounted, content, keeping);
    onPeopleChange(() => {
      if (dialog.open) redraw();
    });
  }
  waiting = everywhere(onTheTable);
  playerChoice = { player: "", rules: "" };
  content.replaceChildren();
  setText(note, tr("Reading your history…"));
  await Promise.all([redraw(), panel.open()]);
}

async function redraw() {
  drawings += 1;
  const drawing = drawings;
  const isCurrent = () => drawing === drawings;
  /** @param {unknown} error */
  const onError = (error) => {
    if (isCurrent())
      setText(note, sentences(tr("Your history could not be read."), reasonOf(error)));
  };
  try {
    const recountProblem = await recount();
    const snapshot = await snapshotWith(waiting);
    learnPeopleIn(snapshot.totals);
    const problem = snapshot.problem ?? recountProblem;
    const parts = await sections({ snapshot, isCurrent, onError });
    if (!isCurrent()) return;
    setText(
      note,
      problem ? sentences(tr("Not all of your history could be read."), reasonOf(problem)) : "",
    );
    refill(content, ...parts);
  } catch (error) {
    onError(error);
  }
}

/** @param {Drawing} drawing */
async function sections(drawing) {
  const { snapshot } = drawing;
  const rolls = rowsWhere(snapshot.totals.counts, ([kind]) => kind === "rolls");
  const [page, days] = await Promise.all([pageOfMatches(snapshot), daysIn(snapshot.totals)]);
  const [player, table, dice, list] = await Promise.all([
    playerSection(drawing, page.records[0] ?? null, days.streak, playerChoice),
    tableSection(drawing, tableChoice),
    engine.call("progress.dice", { totals: rolls }),
    listSection(snapshot, page),
  ]);
  const isEmpty = page.records.length === 0 && !snapshot.problem;
  const empty = make(
    "p",
    { class: "history-empty" },
    tr("Nothing yet. Finish a match and it will be here."),
  );
  const calendar = section(tr("Today’s box"), calendarOf(days));
  return [isEmpty ? empty : "", player, table, calendar, diceSection(dice), list];
}

/** @returns {Promise<unknown>} What stopped it, if anything. */
async function recount() {
  try {
    await recountOlderMatches((value, max) => {
      setText(
        note,
        tr(
          "Adding up your earlier matches. This happens once, and you can close this and play meanwhile.",
        ),
      );
      Object.assign(recounted, { hidden: false, max, value });
    });
    return undefined;
  } catch (error) {
    return error;
  } finally {
    recounted.hidden = true;
  }
}
