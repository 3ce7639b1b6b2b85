// One match from History, opened: its scores, and the ways to mend it.
/** @import {HistoryEntry, ListedPlayer, MatchSummary, OpenedMatch} from "../engine/shapes.js" */
import { engine } from "../engine/client.js";
import { peoplePicker } from "../setup/people-picker.js";
import { entriesWithKeys } from "../store/database.js";
import { outboxEvents, post } from "../store/outbox.js";
import { sync, whyNotSaved } from "../store/record.js";
import { change, fact, knownPeople, onRecordChange } from "../store/summary.js";
import { openReview } from "../study/review.js";
import { askForCorrection } from "../table/score-pad.js";
import { lineOf } from "../table/scoreboard.js";
import { button, make, onButton, setText } from "../ui/dom.js";
import { formDialog } from "../ui/form-dialog.js";
import { locale, tr } from "../ui/language.js";
import { attempt } from "../ui/notices.js";
import { makePanel } from "../ui/panel.js";
import { identityNow, seatNumber } from "../ui/people.js";
import { dot, hint, refill } from "./cards.js";

const dates = new Intl.DateTimeFormat(locale(), { dateStyle: "medium", timeStyle: "short" });
const panel = makePanel("past-match", tr("Match"));
const problem = make("p", { role: "alert" });
let drawAgain = async () => {};
onRecordChange(() => panel.dialog.open && attempt(drawAgain));
// The page's own notice is behind this panel.
outboxEvents.addEventListener("post", async () => {
  if (panel.dialog.open) setText(problem, await sync().then(() => "", whyNotSaved));
});

/** This device's own player, unless they have a name. */
function namelessYou() {
  const you = identityNow(knownPeople(), fact("you"));
  return knownPeople()[you]?.name === "" ? you : "";
}

/** @param {string} key */
export function openMatch(key) {
  drawAgain = async () => {
    const [entry] = await entriesWithKeys([key]);
    if (!entry) return void panel.close();
    const opened = await engine.call("mending.opened", { entry, people: knownPeople() });
    refill(panel.body, describe(entry, opened.summary), problem, ...parts(entry, opened));
  };
  for (const each of [panel.body, problem]) each.replaceChildren();
  attempt(() => Promise.all([panel.open(), drawAgain()]));
}

/**
 * @param {HistoryEntry} entry
 * @param {OpenedMatch} opened
 */
function parts(entry, { summary, record, scores, people, on_the_pad: onThePad }) {
  const toggle = button(
    entry.deleted ? tr("Undo") : tr("Delete this match"),
    () => change({ [`deleted|${entry.key}`]: !entry.deleted }),
    { id: "delete-match" },
  );
  if (entry.deleted) {
    const told = make(
      "p",
      { role: "status" },
      tr("This match is deleted, and counts for nothing."),
    );
    return [told, make("div", { class: "actions" }, toggle)];
  }
  const lines = scores.map((row, seat) => lineOf(row, seat, onThePad));
  const board = make("ol", { class: "scoreboard" }, ...lines);
  onButton(board, (tapped) =>
    attempt(() =>
      askForCorrection(entry.record, tapped, async (correction) => {
        const request = { record: entry.record, ...correction };
        post({ matches: [await engine.call("mending.corrected", request)] });
      }),
    ),
  );
  const isAlone = scores.filter((row) => row.is_person).length === 1;
  const reseating = scores.flatMap(({ label, is_person: isPerson }, seat) => {
    let text = tr("{name} was somebody else", { name: label });
    if (isAlone) text = tr("This was somebody else");
    else if (people[seat] === namelessYou()) text = tr("That was not me");
    const id = `reseat-${seat}`;
    return isPerson ? button(text, () => reseat(entry, seat, people, isAlone), { id }) : [];
  });
  const review = summary.reviewable
    ? button(tr("Review"), () => openReview(record), { class: "primary" })
    : "";
  return [
    board,
    onThePad ? hint(tr("Tap a score to correct it.")) : "",
    make("div", { class: "actions" }, review),
    make("h3", {}, tr("Something wrong?")),
    make("div", { class: "chips" }, ...reseating, toggle),
  ];
}

/**
 * @param {HistoryEntry} entry
 * @param {number} seat
 * @param {string[]} seated Each seat's person, as they are known today.
 * @param {boolean} isAlone
 */
function reseat(entry, seat, seated, isAlone) {
  const onPick = async (/** @type {string} */ person) => {
    element.closest("dialog")?.close();
    change(await engine.call("mending.reseat", { entry, people: knownPeople(), seat, person }));
  };
  const { element } = peoplePicker({ onPick, taken: () => [seated[seat]] });
  const you = namelessYou();
  const guest = `seat-${seatNumber(entry.record.setup.seats[seat], seat)}`;
  const nameless = [
    you && you !== seated[seat] ? button(tr("It was me"), () => onPick(you)) : "",
    isAlone || seated.includes(guest) ? "" : button(tr("It was a guest"), () => onPick(guest)),
  ];
  const swapping = hint(tr("Pick somebody from another seat, and the two change places."));
  const parts = [
    make("p", {}, tr("Who was it really?")),
    make("div", { class: "chips" }, ...nameless),
    element,
    isAlone ? "" : swapping,
  ];
  formDialog(tr("Who was it really?"), parts);
}

/**
 * @param {HistoryEntry} entry
 * @param {MatchSummary} summary
 */
export function describe({ record }, { game, result, players, named, remark }) {
  const when = dates.format(record.started * 1000);
  const alone = players.length === 1;
  const names = named ? players.flatMap((player) => [listed(player, alone), " "]) : [];
  return make(
    "span",
    { class: "described" },
    make("strong", {}, result),
    make("small", {}, ...names),
    make("small", {}, remark),
    make("small", {}, game ? `${when} · ${game}` : when),
  );
}

/**
 * @param {ListedPlayer} player
 * @param {boolean} alone Then the result has told the score already.
 */
function listed({ label: name, colour, score, tie_break: tieBreak }, alone) {
  let text = tr("{name}: {score}", { name, score });
  if (alone || !score) text = name;
  else if (tieBreak) text = tr("{name}: {score} (tie-break {tieBreak})", { name, score, tieBreak });
  return make("span", { class: "listed-player" }, dot(colour), text);
}
