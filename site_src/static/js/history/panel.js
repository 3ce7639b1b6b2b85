// The History panel, and its four tabs. A tab is drawn when it is shown, and when the record changes.
/** @import {Host} from "../setup/host.js" */
/** @import {Tally} from "../store/database.js" */
import { storedPart } from "../store/database.js";
import { waitingMatches } from "../store/outbox.js";
import { recounting, sync } from "../store/record.js";
import { onRecordChange, summary } from "../store/summary.js";
import { button, make, reasonOf, setText } from "../ui/dom.js";
import { plural, sentences, tr } from "../ui/language.js";
import { makePanel } from "../ui/panel.js";
import { latestOnly } from "../ui/tasks.js";
import { backupTab, carryAcross, paste } from "./backup.js";
import { refill } from "./cards.js";
import { matchesTab } from "./list.js";
import { playerTab } from "./player.js";
import { tableTab } from "./table.js";

/**
 * @typedef {object} Drawing What a tab is drawn from.
 * @property {Tally} totals
 * @property {AbortSignal} signal Aborted once History is drawn again.
 * @property {() => Promise<void>} drawAgain
 */

const panel = makePanel("history", tr("History"));
const TABS = {
  you: { label: tr("You"), draw: playerTab },
  table: { label: tr("Table"), draw: tableTab },
  matches: { label: tr("Matches"), draw: matchesTab },
  backup: { label: tr("Backup"), draw: null },
};
/** @typedef {keyof typeof TABS} Tab */
const NAMES = /** @type {Tab[]} */ (Object.keys(TABS));

const note = make("p", { id: "history-note", role: "status" });
const content = make("div", { id: "history-content", role: "tabpanel" });
const tabs = NAMES.map((name) =>
  button(TABS[name].label, () => show(name), {
    id: `history-tab-${name}`,
    role: "tab",
    "aria-controls": content.id,
  }),
);
const tabList = make("div", { role: "tablist", "aria-label": tr("History") }, ...tabs);
const backup = backupTab(panel.dialog);
const newDrawing = latestOnly();
/** @type {Tab} */
let shown = "you";
/** @type {Promise<unknown>} Gives what went wrong, if anything did. */
let synced;
/** @type {Promise<Tally | undefined> | null} */
let totals = null;

recounting.setAttribute("aria-label", tr("Earlier matches counted"));
panel.body.before(tabList);
panel.body.append(note, recounting, content);
tabList.addEventListener("keydown", ({ key }) => {
  const place = NAMES.indexOf(shown);
  const wanted = { ArrowRight: place + 1, ArrowLeft: place - 1, Home: 0, End: -1 }[key];
  if (wanted === undefined) return;
  tabs.at(wanted % NAMES.length)?.click();
  tabs.at(wanted % NAMES.length)?.focus();
});
onRecordChange(() => {
  totals = null;
  if (panel.dialog.open) draw();
});

/**
 * @param {Host} host
 * @param {"backup" | "install" | "paste"} [purpose]
 */
export async function openHistory(host, purpose) {
  synced = host.local
    .settled()
    .then(sync)
    .catch((error) => error);
  const { view } = host.local;
  const people = view?.scores.filter((row) => row.is_person).length ?? 0;
  const wasShared = view?.result ? people > 1 : summary().last_was_shared;
  const suited = wasShared ? "table" : "you";
  const drawn = show(purpose ? "backup" : suited);
  await panel.open();
  if (purpose === "install") await carryAcross();
  if (purpose === "paste") paste();
  await drawn;
}

/** @param {Tab} name */
function show(name) {
  shown = name;
  for (const tab of tabs) {
    const isShown = tab.id === `history-tab-${name}`;
    tab.setAttribute("aria-selected", `${isShown}`);
    tab.tabIndex = isShown ? 0 : -1;
  }
  content.setAttribute("aria-labelledby", `history-tab-${name}`);
  content.replaceChildren(name === "backup" ? backup : "");
  setText(note, name === "backup" ? "" : tr("Reading your history…"));
  return draw();
}

async function draw() {
  const [signal, tab] = [newDrawing(), TABS[shown]];
  if (!tab.draw) return;
  try {
    const problem = await synced;
    totals ??= storedPart("totals");
    const parts = await tab.draw({ totals: (await totals) ?? {}, signal, drawAgain: draw });
    if (signal.aborted) return;
    setText(note, problem ? whatIsWrong(problem) : "");
    refill(content, ...parts);
  } catch (error) {
    totals = null;
    if (!signal.aborted) setText(note, whatIsWrong(error));
  }
}

/** @param {unknown} error */
function whatIsWrong(error) {
  const waiting = new Set(waitingMatches().map(({ id }) => id)).size;
  const kept = plural(waiting, [
    "{count} match is waiting to be saved, and Export includes it.",
    "{count} matches are waiting to be saved, and Export includes them.",
  ]);
  return sentences(
    tr("Not all of your history could be read."),
    reasonOf(error),
    waiting ? kept : "",
  );
}
