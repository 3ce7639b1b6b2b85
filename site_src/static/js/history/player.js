// The top of History: one player's results and progress, under one set of rules.
/** @import {CostliestHabit, PlayerOverview, Progress, StoredRecord} from "../engine/shapes.js" */
/** @import {Tally} from "../store/history-database.js" */
/** @import {Drawing} from "./cards.js" */
import { engine } from "../engine/client.js";
import { solveInSlices } from "../engine/solving.js";
import { rowsWhere } from "../store/history-database.js";
import { knownPeople } from "../store/people.js";
import { progressChart } from "./charts.js";
import { make } from "../ui/dom.js";
import { tr, trAs } from "../ui/language.js";
import { identityNow } from "../ui/people.js";
import { config, home } from "../ui/site.js";
import { card, dot, grid, hint, personActions, picker, refill } from "./cards.js";

/** @typedef {{player: string, rules: string}} PlayerChoice Where "", the latest match decides. */

/**
 * @param {Drawing} drawing
 * @param {StoredRecord | null} latest
 * @param {number} streak
 * @param {PlayerChoice} choice It is updated as the player chooses, so it outlasts a redraw.
 */
export async function playerSection({ snapshot, isCurrent, onError }, latest, streak, choice) {
  const { counts } = snapshot.totals;
  const totals = rowsWhere(counts, ([kind]) => kind !== "choices");
  const section = make("section", { id: "history-results" });
  let requests = 0;

  async function draw() {
    requests += 1;
    const request = requests;
    const isLatest = () => request === requests && isCurrent();
    const asked = { totals, people: knownPeople(), latest, ...choice };
    const overview = await engine.call("progress.overview", asked);
    const progress = overview && (await progressOf(overview, counts));
    if (!isLatest()) return;
    section.hidden = overview === null;
    if (overview === null) return;
    const actions = personActions("history-shown", overview.player, totals);
    const results = resultParts(overview, streak, choose);
    refill(section, heading(overview, actions), ...results, ...progressCards(progress));
    if (progress === null) solveAndDraw(overview.rules.id, isLatest).catch(onError);
  }

  /**
   * @param {string} rules
   * @param {() => boolean} isLatest
   */
  async function solveAndDraw(rules, isLatest) {
    const solveMore = () => engine.call("progress.solve_more", { rules });
    if (await solveInSlices(solveMore, isLatest)) await draw();
  }

  /** @param {PlayerChoice} chosen */
  function choose(chosen) {
    Object.assign(choice, chosen);
    draw().catch(onError);
  }

  await draw();
  return section;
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

/**
 * @param {PlayerOverview} overview
 * @param {Node | string} actions
 */
function heading({ player, rules }, actions) {
  const mark = player.colour === null ? "" : dot(player.colour);
  const name = make("h3", {}, mark, player.label, " ", make("small", {}, rules.label));
  return make("div", { class: "history-who" }, name, actions);
}

/**
 * @param {PlayerOverview} overview
 * @param {number} streak
 * @param {(choice: PlayerChoice) => void} choose
 */
function resultParts({ player, players, rules, rule_sets, results }, streak, choose) {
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
      [trAs("label for any number", "Day streak"), `${streak}`],
    ]),
    figures("", [
      [trAs("label for any number", "Matches"), results.matches],
      [tr("Wins"), results.wins],
      [tr("Turns"), results.turns],
      [tr("Average"), results.average],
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
  const meaning =
    points.length > 1
      ? tr("This is what your choices cost, with luck taken out. Lower is better.")
      : tr(
          "This is what your choices cost, with luck taken out. Play on more days and watch it change.",
        );
  const chart = points.length ? [hint(meaning), progressChart(progress)] : [];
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
