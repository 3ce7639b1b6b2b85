// The ranked table of the people who play here.
/** @import {RankedTable, RecordAgainst, TableRow} from "../engine/shapes.js" */
/** @import {Tally} from "../store/database.js" */
/** @import {Drawing} from "./panel.js" */
import { firstWeekday } from "../day/calendar.js";
import { engine } from "../engine/client.js";
import { namedPeople } from "../setup/people.js";
import { editPerson } from "../setup/person.js";
import { addTally, pagesOfEntries, rowsWhere } from "../store/database.js";
import { knownPeople } from "../store/summary.js";
import { soon } from "../ui/clock.js";
import { button, make } from "../ui/dom.js";
import { folded } from "../ui/fields.js";
import { download } from "../ui/hand-over.js";
import { number, tr, trAs } from "../ui/language.js";
import { dot, editButton, hint, nothingYet, picker, taskButton } from "./cards.js";

const PERIODS = [
  { id: "tonight", label: tr("Tonight") },
  { id: "week", label: tr("This week") },
  { id: "month", label: tr("This month") },
  { id: "", label: tr("All time") },
];
const COLUMNS = [
  tr("Played"),
  tr("Won"),
  tr("Average"),
  trAs("how many boxes a player has shut", "Shut"),
];
/** A night that runs past midnight stays one night, and stays in its week and month. */
const DAY_BEGINS_AT_HOUR = 5;

/** Each may be "". It is kept from one opening to the next, so that a pub's table stays on Tonight. */
const choice = { period: "", game: "", person: "" };

/** @param {Drawing} drawing */
export async function tableTab({ totals: all, drawAgain }) {
  const { game, person } = choice;
  const totals = rowsRead(all);
  const period = choice.period ? await totalsSince(startOf(choice.period)) : null;
  const table = await engine.call("progress.table", {
    totals,
    period,
    people: knownPeople(),
    game,
    person,
  });
  if (!table.games.length) {
    return [nothingYet(tr("Play somebody, and the table will show who’s winning.")), everybody()];
  }
  const choose = (/** @type {Partial<typeof choice>} */ chosen) => {
    Object.assign(choice, chosen);
    drawAgain();
  };
  const games = [{ id: "", label: tr("All games") }, ...table.games];
  const pickers = make(
    "div",
    { class: "history-pickers" },
    picker("history-period", tr("When"), PERIODS, choice.period, (period) => choose({ period })),
    picker("history-game", tr("Game"), games, table.game, (game) => choose({ game })),
  );
  const toggle = (/** @type {string} */ id) => choose({ person: id === table.person ? "" : id });
  const standings = table.rows.length
    ? [
        make("div", { class: "history-scroll" }, drawTable(table, toggle)),
        hint(tr("Tap a name for their record against the others. The average is for one turn.")),
        make(
          "div",
          { class: "actions" },
          taskButton(tr("Download the table"), () => downloadTable(table)),
        ),
      ]
    : [];
  const note = table.note ? hint(table.note) : "";
  return [make("section", { id: "history-table" }, pickers, note, ...standings), everybody()];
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

/**
 * @param {string} period
 * @returns {number} In seconds since 1970.
 */
function startOf(period) {
  const start = new Date();
  if (start.getHours() < DAY_BEGINS_AT_HOUR) start.setDate(start.getDate() - 1);
  const daysIntoWeek = (start.getDay() - firstWeekday() + 7) % 7;
  if (period === "week") start.setDate(start.getDate() - daysIntoWeek);
  if (period === "month") start.setDate(1);
  return start.setHours(DAY_BEGINS_AT_HOUR, 0, 0, 0) / 1000;
}

/**
 * A period is a month at most, so its matches are added up when they are asked for.
 * @param {number} since
 */
async function totalsSince(since) {
  /** @type {Tally} */
  const totals = {};
  for await (const page of pagesOfEntries(since, soon())) {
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
