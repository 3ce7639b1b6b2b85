// The ranked table of the people who play here.
/** @import {RankedTable, RecordAgainst, TableRow} from "../engine/shapes.js" */
/** @import {Tally} from "../store/history-database.js" */
/** @import {Snapshot} from "../store/history-waiting.js" */
/** @import {Drawing} from "./cards.js" */
import { engine } from "../engine/client.js";
import { addTally, rowsWhere } from "../store/history-database.js";
import { pagesOf } from "../store/history-waiting.js";
import { knownPeople } from "../store/people.js";
import { button, make } from "../ui/dom.js";
import { download } from "../ui/hand-over.js";
import { number, tr, trAs } from "../ui/language.js";
import { firstWeekday } from "../day/calendar.js";
import { dot, hint, personActions, picker, refill } from "./cards.js";

/** @typedef {{period: string, game: string, person: string}} TableChoice Each may be "". */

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
/** The rest of the totals is most of them, and the table does not read it. */
const ROWS_READ = ["table", "rivals", "results", "scores"];

/**
 * @param {Drawing} drawing
 * @param {TableChoice} choice It is updated as the player chooses, so it outlasts a redraw.
 */
export async function tableSection({ snapshot, isCurrent, onError }, choice) {
  const section = make("section", { id: "history-table" });
  const totals = rowsRead(snapshot.totals.counts);
  let requests = 0;

  async function draw() {
    requests += 1;
    const request = requests;
    const { game, person } = choice;
    const period = choice.period ? await totalsSince(snapshot, startOf(choice.period)) : null;
    const asked = { totals, period, people: knownPeople(), game, person };
    const table = await engine.call("progress.table", asked);
    if (request !== requests || !isCurrent()) return;
    section.hidden = table.games.length === 0;
    refill(section, make("h3", {}, tr("Who’s winning")), ...tableParts(table));
  }

  /** @param {Partial<TableChoice>} chosen */
  function choose(chosen) {
    Object.assign(choice, chosen);
    draw().catch(onError);
  }

  /** @param {RankedTable} table */
  function tableParts(table) {
    const games = [{ id: "", label: tr("All games") }, ...table.games];
    const pickers = make(
      "div",
      { class: "history-pickers" },
      picker("history-period", tr("When"), PERIODS, choice.period, (period) => choose({ period })),
      picker("history-game", tr("Game"), games, table.game, (game) => choose({ game })),
    );
    if (!table.rows.length) return [pickers, hint(table.note)];
    const toggle = (/** @type {string} */ id) => choose({ person: id === table.person ? "" : id });
    const save = button(tr("Download the table"), () => downloadTable(table).catch(onError));
    return [
      pickers,
      make("div", { class: "history-scroll" }, drawTable(table, totals, toggle)),
      hint(tr("Tap a name for their record against the others. The average is for one turn.")),
      table.note ? hint(table.note) : "",
      make("div", { class: "actions" }, save),
    ];
  }

  await draw();
  return section;
}

/** @param {Tally} counts */
const rowsRead = (counts) => rowsWhere(counts, ([kind]) => ROWS_READ.includes(kind));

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
 * @param {Snapshot} snapshot
 * @param {number} since
 */
async function totalsSince(snapshot, since) {
  /** @type {Tally} */
  const totals = {};
  for await (const page of pagesOf(snapshot, since)) {
    for (const { counts } of page) addTally(totals, rowsRead(counts ?? {}));
  }
  return totals;
}

/**
 * @param {RankedTable} table
 * @param {Tally} totals
 * @param {(id: string) => void} toggle
 */
function drawTable({ rows, person, record }, totals, toggle) {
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
    return isOpen ? [drawn, drawRecord(row, record, totals)] : [drawn];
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
 * @param {Tally} totals
 */
function drawRecord({ player }, record, totals) {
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
  const actions = personActions("history-record", player, totals);
  return make(
    "tr",
    { class: "record" },
    make("td", { colspan: COLUMNS.length + 2 }, list, actions),
  );
}

/** @param {RankedTable} table */
async function downloadTable({ rows }) {
  const text = await engine.call("spreadsheet.table", { rows });
  download("shut-the-box-table.csv", new Blob([text], { type: "text/csv" }));
}
