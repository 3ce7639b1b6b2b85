// One match from History, opened: its scores, and the ways to mend it.
/** @import {HistoryEntry, ListedPlayer, MatchSummary, OpenedMatch} from "../engine/shapes.js" */
/** @import {Host} from "../setup/host.js" */
import { engine } from "../engine/client.js";
import { peoplePicker } from "../setup/people-picker.js";
import { entriesWithKeys } from "../store/database.js";
import { post } from "../store/outbox.js";
import { change, fact, knownPeople, onRecordChange } from "../store/summary.js";
import { openReview } from "../study/review.js";
import { askForCorrection } from "../table/score-pad.js";
import { lineOf } from "../table/scoreboard.js";
import { button, make, onButton } from "../ui/dom.js";
import { formDialog } from "../ui/form-dialog.js";
import { locale, tr } from "../ui/language.js";
import { attempt } from "../ui/notices.js";
import { makePanel } from "../ui/panel.js";
import { dot, hint, refill } from "./cards.js";

const dates = new Intl.DateTimeFormat(locale(), { dateStyle: "medium", timeStyle: "short" });
const panel = makePanel("past-match", tr("Match"));
let drawAgain = async () => {};
onRecordChange(() => panel.dialog.open && attempt(drawAgain));

/**
 * @param {Host} host
 * @param {string} key
 */
export function openMatch(host, key) {
  drawAgain = async () => {
    const [entry] = await entriesWithKeys([key]);
    if (!entry) return void panel.close();
    const opened = await engine.call("mending.opened", { entry, people: knownPeople() });
    refill(panel.body, describe(entry, opened.summary), ...parts(host, entry, opened));
  };
  panel.body.replaceChildren();
  attempt(() => Promise.all([panel.open(), drawAgain()]));
}

/**
 * @param {Host} host
 * @param {HistoryEntry} entry
 * @param {OpenedMatch} opened
 */
function parts(host, entry, { summary, record, scores, people, on_the_pad: onThePad }) {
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
        const corrected = await engine.call("mending.corrected", {
          record: entry.record,
          ...correction,
        });
        post({ matches: [corrected] });
        if (host.local.matchId === corrected.id)
          host.local.replace({ record: corrected, view: null });
      }),
    ),
  );
  const reseating = scores.flatMap(({ label, is_person: isPerson }, seat) => {
    const isAlone = scores.filter((row) => row.is_person).length === 1;
    const text = isAlone
      ? tr("This was somebody else")
      : tr("{name} was somebody else", { name: label });
    const id = `reseat-${seat}`;
    return isPerson ? button(text, () => reseat(entry, seat, people), { id }) : [];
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
 */
function reseat(entry, seat, seated) {
  const onPick = async (/** @type {string} */ person) => {
    element.closest("dialog")?.close();
    change(await engine.call("mending.reseat", { key: entry.key, people: seated, seat, person }));
  };
  const { element } = peoplePicker({ onPick, taken: () => [seated[seat]] });
  const you = fact("you");
  const isUnnamed =
    you !== seated[seat] && knownPeople()[you]?.name === "" && !knownPeople()[you].same_as;
  const mine = isUnnamed ? button(tr("It was me"), () => onPick(you)) : "";
  const swapping = hint(tr("Pick somebody from another seat, and the two change places."));
  const parts = [
    make("p", {}, tr("Who was it really?")),
    mine,
    element,
    seated.length > 1 ? swapping : "",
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
