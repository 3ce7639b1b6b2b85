// History's first tab: one player's results and progress under one set of rules, and the dice.
/** @import {CostliestHabit, DiceCheck, PlayerOverview, Progress} from "../engine/shapes.js" */
/** @import {Tally} from "../store/database.js" */
/** @import {Drawing} from "./panel.js" */
import { recordAgainst } from "../table/result.js";
import { engine } from "../engine/client.js";
import { solveInSlices } from "../engine/solving.js";
import { latestEntries, rowsWhere } from "../store/database.js";
import { knownPeople } from "../store/summary.js";
import { soon } from "../ui/clock.js";
import { make } from "../ui/dom.js";
import { folded } from "../ui/fields.js";
import { tr, trAs } from "../ui/language.js";
import { attempt } from "../ui/notices.js";
import { identityNow } from "../ui/people.js";
import { config, home } from "../ui/site.js";
import { card, dot, editButton, grid, hint, nothingYet, picker } from "./cards.js";
import { diceChart, progressChart } from "./charts.js";

/** @typedef {{player: string, rules: string}} PlayerChoice Where "", the latest match decides. */

/** @type {PlayerChoice} */
let choice = { player: "", rules: "" };
document.addEventListener("panel", () => (choice = { player: "", rules: "" }));

/** @param {Drawing} drawing */
export async function playerTab({ totals: all, signal, drawAgain }) {
  const totals = rowsWhere(all, ([kind]) => ["results", "scores", "chase"].includes(kind));
  const latest = (await latestEntries(1, [soon()]))[0]?.counts ?? {};
  const overview = await engine.call("progress.overview", {
    totals,
    people: knownPeople(),
    latest,
    ...choice,
  });
  if (!overview) return [nothingYet()];
  const progress = await progressOf(overview, all);
  const dice = await engine.call("progress.dice", {
    totals: rowsWhere(all, ([kind]) => kind === "rolls"),
  });
  if (progress === null) {
    const solveMore = () => engine.call("progress.solve_more", { rules: overview.rules.id });
    attempt(async () => (await solveInSlices(solveMore, () => !signal.aborted)) && drawAgain());
  }
  const choose = (/** @type {PlayerChoice} */ chosen) => {
    choice = chosen;
    drawAgain();
  };
  const parts = [heading(overview), ...resultParts(overview, choose), ...progressCards(progress)];
  const friends = overview.friends.map((each) => make("p", {}, recordAgainst(each)));
  if (friends.length) parts.push(make("h4", {}, tr("Challenges")), ...friends);
  return [make("section", { id: "history-results" }, ...parts), diceLine(dice)];
}

/** @param {DiceCheck} dice */
function diceLine({ verdict, charts }) {
  if (!charts.length) return hint(verdict);
  const cards = charts.map((dice) =>
    card(make("h4", {}, dice.name), make("p", {}, dice.summary), diceChart(dice)),
  );
  const key = tr(
    "Each cross marks what fair dice give on average, and its height is their usual range. Now and then a bar will fall outside it.",
  );
  return Object.assign(folded(verdict, grid(cards), hint(key)), { id: "history-dice" });
}

/**
 * There is a row of choices for each day that each person played, so only theirs are sent.
 * @param {PlayerOverview} overview
 * @param {Tally} counts
 */
function progressOf({ player, rules }, counts) {
  const people = knownPeople();
  const totals = rowsWhere(
    counts,
    ([kind, , who]) => kind === "choices" && identityNow(people, who) === player.id,
  );
  const asked = {
    totals,
    people,
    player: player.id,
    rules: rules.id,
    baked: config.rules_of_thumb,
  };
  return engine.call("progress.given_away", asked);
}

/** @param {PlayerOverview} overview */
function heading({ player, rules }) {
  const mark = player.colour === null ? "" : dot(player.colour);
  const name = make("h3", {}, mark, player.label, " ", make("small", {}, rules.label));
  return make("div", { class: "history-who" }, name, editButton(player));
}

/**
 * @param {PlayerOverview} overview
 * @param {(choice: PlayerChoice) => void} choose
 */
function resultParts({ player, players, rules, rule_sets, results }, choose) {
  const choosePlayer = (/** @type {string} */ id) => choose({ player: id, rules: rules.id });
  const chooseRules = (/** @type {string} */ id) => choose({ player: player.id, rules: id });
  return [
    make(
      "div",
      { class: "history-pickers" },
      picker("history-player", tr("Player"), players, player.id, choosePlayer),
      picker("history-rules", tr("Rules"), rule_sets, rules.id, chooseRules),
    ),
    figures("large", [
      [tr("Best score"), results.best],
      [tr("Boxes shut"), results.shut],
      [tr("Average"), results.average],
    ]),
    figures("", [
      [trAs("label for any number", "Matches"), results.matches],
      [tr("Wins"), results.wins],
      [tr("Turns"), results.turns],
    ]),
  ];
}

/**
 * @param {string} look
 * @param {[label: string, value: string][]} pairs
 */
function figures(look, pairs) {
  const items = pairs.map(([label, value]) => {
    const number = make("dd", {}, value);
    number.style.setProperty("--length", `${value.length}`);
    return make("div", {}, make("dt", {}, label), number);
  });
  return make("dl", { class: `history-figures ${look}` }, ...items);
}

/** @param {Progress | null} progress */
function progressCards(progress) {
  const title = make("h4", {}, tr("Points given away"));
  if (!progress) return [card(title, make("p", {}, tr("Working out this box’s odds…")))];
  const { par, summary, points, habit } = progress;
  const meaning = tr("This is what your choices cost, with luck taken out. Lower is better.");
  const chart = points.length > 1 ? [hint(meaning), progressChart(progress)] : [];
  const cards = [card(title, make("p", {}, summary), ...chart)];
  if (habit) cards.push(habitCard(habit));
  return [make("p", { class: "hint par" }, par), grid(cards)];
}

/** @param {CostliestHabit} habit */
function habitCard({ name, evidence, advice, query }) {
  const href = new URL(`practice/?${query}`, home).href;
  return make(
    "div",
    { class: "history-card habit" },
    make("h4", {}, tr("A habit to work on")),
    make("p", { class: "habit-name" }, name),
    make("p", {}, advice),
    hint(evidence),
    make("a", { href }, tr("Practise this")),
  );
}
