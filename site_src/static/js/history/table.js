// The ranked table of the people who play here.
/** @import {RankedTable, RecordAgainst, TableRow} from "../engine/shapes.js" */
/** @import {Tally} from "../store/database.js" */
/** @import {Period, RankBy} from "./periods.js" */
/** @import {Drawing} from "./panel.js" */
import { engine } from "../engine/client.js";
import { namedPeople } from "../setup/people.js";
import { editPerson } from "../setup/person.js";
import { addTally, pagesOfEntries, rowsWhere } from "../store/database.js";
import { change, knownPeople } from "../store/summary.js";
import { soon } from "../ui/clock.js";
import { ask } from "../ui/dialogs.js";
import { button, byId, make } from "../ui/dom.js";
import { folded } from "../ui/fields.js";
import { download, shareText, sharingLine } from "../ui/hand-over.js";
import { number, tr, trAs } from "../ui/language.js";
import { config } from "../ui/site.js";
import { dot, editButton, hint, nothingYet, picker, taskButton } from "./cards.js";
import { closeSeason, periods } from "./periods.js";

const RANKINGS = [
  { id: "wins", label: tr("Wins") },
  { id: "average", label: tr("Average") },
];
const COLUMNS = [
  tr("Played"),
  tr("Won"),
  tr("Average"),
  trAs("how many boxes a player has shut", "Shut"),
];

/** Each may be "". It is kept from one opening to the next, so that a pub's table stays on Tonight. */
const choice = { period: "", game: "", person: "", by: "wins" };

/** @param {Drawing} drawing */
export async function tableTab({ totals: all, drawAgain }) {
  const { game, person } = choice;
  const totals = rowsRead(all);
  const offered = periods();
  if (!offered.some(({ id }) => id === choice.period)) choice.period = "";
  const shown = /** @type {Period} */ (offered.find(({ id }) => id === choice.period));
  const period = shown.since || shown.until ? await totalsOf(shown) : null;
  const by = shown.by ?? /** @type {RankBy} */ (choice.by);
  const table = await engine.call("progress.table", {
    totals,
    period,
    people: knownPeople(),
    game,
    person,
    by,
  });
  if (!table.games.length) {
    return [nothingYet(tr("Play somebody, and the table will show who’s winning.")), everybody()];
  }
  const choose = (/** @type {Partial<typeof choice>} */ chosen) => {
    Object.assign(choice, chosen);
    // A season's buttons are beneath the table, and its champion is above.
    if ("period" in chosen) byId("history-period").focus();
    drawAgain();
  };
  const games = [{ id: "", label: tr("All games") }, ...table.games];
  const pickers = make(
    "div",
    { class: "history-pickers" },
    picker("history-period", tr("When"), offered, choice.period, (period) => choose({ period })),
    picker("history-game", tr("Game"), games, table.game, (game) => choose({ game })),
    picker("history-by", tr("Ranked by"), shown.by ? [] : RANKINGS, by, (by) => choose({ by })),
  );
  const toggle = (/** @type {string} */ id) => choose({ person: id === table.person ? "" : id });
  const champion = shown.until && !table.game ? table.champion : "";
  const actions = make("div", { class: "actions" });
  const copy = async () => {
    const played = table.games.find(({ id }) => id === table.game)?.label;
    const heading = [config.title, shown.label, played, champion].filter(Boolean).join(" · ");
    const text = `${heading}\n${table.as_text}`;
    byId("standings-text").replaceChildren(
      sharingLine(tr("The standings"), text),
      hint(await shareText(text)),
    );
  };
  const startSeason = async () => {
    const question = tr(
      "Close this table and keep it, with its champion? The new season starts empty.",
    );
    if (await ask(question, tr("Start a new season")))
      choose({ period: await closeSeason(by), game: "" });
  };
  if (table.rows.length) {
    actions.append(
      taskButton(tr("Copy the standings"), copy),
      taskButton(tr("Download the table"), () => downloadTable(table)),
    );
  }
  if (table.rows.length && !shown.id)
    actions.append(taskButton(tr("Start a new season"), startSeason));
  if (shown === offered.find(({ until }) => until)) {
    const reopen = () => {
      change({ [shown.id]: null });
      choose({ period: "" });
    };
    actions.append(button(tr("Reopen this season"), reopen));
  }
  const explained = tr(
    "Tap a name for their record against the others. The average is for one turn, in matches that they finished. It takes half as many matches as the keenest player for an average to count.",
  );
  const standings = [
    champion ? make("p", { class: "champion" }, champion) : "",
    ...(table.rows.length
      ? [make("div", { class: "history-scroll" }, drawTable(table, toggle)), hint(explained)]
      : []),
    actions,
    make("div", { id: "standings-text" }),
  ];
  const note = table.note && (table.rows.length ? hint : nothingYet)(table.note);
  return [make("section", { id: "history-table" }, pickers, note, ...standings, everybody())];
}

/** Those with no matches, or who are put away, can be reached only here. */
function everybody() {
  const chips = namedPeople().map(({ id, name, colour, away }) =>
    button(name, () => editPerson(id, name), {
      id: `edit-${id}`,
      "data-colour": colour,
      class: away ? "away" : "",
    }),
  );
  const list = folded(tr("Everybody"), make("div", { class: "chips" }, ...chips));
  return Object.assign(list, { id: "history-people", hidden: !chips.length });
}

/**
 * The rest of the totals is most of them.
 * @param {Tally} counts
 */
const rowsRead = (counts) =>
  rowsWhere(counts, ([kind]) => kind === "table" || (kind === "rivals" && choice.person !== ""));

/** @param {Period} period Its matches are added up when they are asked for. */
async function totalsOf({ since, until = Math.max(since, soon()) + 1 }) {
  /** @type {Tally} */
  const totals = {};
  for await (const page of pagesOfEntries(since, until)) {
    for (const { counts } of page) addTally(totals, rowsRead(counts));
  }
  return totals;
}

/**
 * @param {RankedTable} table
 * @param {(id: string) => void} toggle
 */
function drawTable({ rows, person, record }, toggle) {
  const head = make(
    "tr",
    {},
    make("th", { scope: "col" }, make("span", { class: "visually-hidden" }, tr("Rank"))),
    make("th", { scope: "col", class: "player" }, tr("Player")),
    ...COLUMNS.map((heading) => make("th", { scope: "col" }, heading)),
  );
  const body = rows.flatMap((row) => {
    const isOpen = row.player.id === person;
    const drawn = drawRow(row, isOpen, toggle);
    return isOpen ? [drawn, drawRecord(row, record)] : [drawn];
  });
  const parts = [make("thead", {}, head), make("tbody", {}, ...body)];
  return make("table", { class: "history-table" }, ...parts);
}

/**
 * @param {TableRow} row
 * @param {boolean} isOpen
 * @param {(id: string) => void} toggle
 */
function drawRow({ rank, player, played, won, average, shut }, isOpen, toggle) {
  const name = button(player.label, () => toggle(player.id), {
    id: `history-person-${player.id}`,
    "aria-expanded": `${isOpen}`,
  });
  name.prepend(dot(player.colour));
  return make(
    "tr",
    { class: isOpen ? "standing open" : "standing" },
    make("td", { class: "rank" }, `${rank}`),
    make("th", { scope: "row", class: "player" }, name),
    make("td", {}, number(played)),
    make("td", { class: "won" }, number(won)),
    make("td", {}, average),
    make("td", {}, number(shut)),
  );
}

/**
 * @param {TableRow} row
 * @param {RecordAgainst[]} record
 */
function drawRecord({ player }, record) {
  const items = record.map(({ rival, won, lost }) =>
    make(
      "li",
      {},
      make("span", {}, rival.label),
      " ",
      make("span", {}, tr("Won {won}, lost {lost}", { won: number(won), lost: number(lost) })),
    ),
  );
  const list = items.length
    ? make("ul", {}, ...items)
    : hint(tr("No matches against anybody here."));
  return make(
    "tr",
    { class: "record" },
    make(
      "td",
      { colspan: COLUMNS.length + 2 },
      hint(tr("Against each of the others:")),
      list,
      editButton(player),
    ),
  );
}

/** @param {RankedTable} table */
async function downloadTable({ rows }) {
  const text = await engine.call("spreadsheet.table", { rows });
  download("shut-the-box-table.csv", new Blob([text], { type: "text/csv" }));
}
