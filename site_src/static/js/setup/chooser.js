// "New game": the one place where players, length and dice are set. Each way remembers its own.
/** @import {StartChoice} from "../engine/shapes.js" */
/** @import {Host} from "./host.js" */
/** @import {Questions, Way} from "./ways.js" */
import { whenSummarised } from "../store/record.js";
import { knownPeople, lineUp, remember } from "../store/summary.js";
import { summarise } from "../table/device.js";
import { button, make, reasonOf, setText } from "../ui/dom.js";
import { isInstalledApart } from "../ui/installing.js";
import { attempt } from "../ui/notices.js";
import { makePanel } from "../ui/panel.js";
import { folded, onValue, settingField, showValues } from "../ui/fields.js";
import { plural, sentences, tr } from "../ui/language.js";
import { latestOnly } from "../ui/tasks.js";
import { guest, seatsAsKnown, seatsField } from "./seats.js";
import { WAYS, forLink, forRealBox } from "./ways.js";

const panel = makePanel("chooser", tr("New game"));
let isStarting = false;

/** @param {Host} host */
export function openChooser(host) {
  showWays(host);
  return panel.open();
}

/**
 * For a link to a game for several.
 * @param {Host} host
 * @param {string} query
 */
export async function askWhoIsPlaying(host, query) {
  await showForm(host, "link", tr("A game for several"), () => forLink(query));
  await panel.open();
}

/**
 * For a link to the score pad.
 * @param {Host} host
 * @param {string} query
 */
export async function keepScoreFor(host, query) {
  await showForm(host, "box", tr("With a real box"), () => ({
    ...forRealBox(),
    rules: () => query,
    lengths: [],
    change: tr("Dice"),
  }));
  await panel.open();
}

/** @param {Host} host */
function showWays(host) {
  /**
   * @param {Way} way
   * @param {number} index
   */
  const offer = ({ way, name, line, questions, startsAtOnce }, index) => {
    if (way === "online" && !host.online) return "";
    const asks = way !== "online" && questions;
    const ask = () => asks && attempt(() => showForm(host, way, name, questions));
    const choose = () => {
      if (!asks) panel.close().then(host.online);
      else if (!startsAtOnce) ask();
      else attempt(async () => start(host, await asLastPlayed(way, await questions())));
    };
    const id = `way-${way}`;
    const element = button(name, choose, { "aria-label": name, "aria-describedby": id });
    element.prepend(make("span", { class: "die", "data-face": index + 1 }));
    element.append(make("small", { id }, line));
    const named = { class: "change", "aria-label": tr("Change: {way}", { way: name }) };
    return make("div", {}, element, startsAtOnce ? button(tr("Change"), ask, named) : "");
  };
  setText(panel.heading, tr("New game"));
  panel.body.replaceChildren(make("div", { class: "offers ways" }, ...WAYS.map(offer)));
  if (!isInstalledApart()) return;
  const paste = button(tr("Open a pasted link"), () =>
    panel.close().then(() => host.openHistory("paste")),
  );
  panel.body.append(make("div", { class: "actions" }, paste));
}

/**
 * A way's seats and answers, which a form may then change, and the match that they ask for.
 * @param {StartChoice["way"]} way
 * @param {Questions} questions
 */
async function asLastPlayed(way, questions) {
  await whenSummarised();
  const last = lineUp(way);
  const answers = { ...questions.answers, ...last?.answers };
  const seats = seatsAsKnown(last?.seats ?? questions.seats).map((seat) =>
    knownPeople()[seat.id ?? ""]?.away ? guest() : seat,
  );
  if (questions.limits.most === 1) {
    // An earlier release kept the computer among the seats.
    if (answers.level && seats.some(({ kind }) => kind === "gentle")) answers.level = "gentle";
    seats.splice(0, seats.length, seats.find(({ kind }) => kind === "person") ?? guest());
  }
  const asGiven = {
    way,
    rules: questions.rules(answers),
    rounds: null,
    seats: [guest()],
    dice: "site",
  };
  // Rules that can't be played are reported when they are started.
  const given = questions.lengths.length ? (await summarise(asGiven).catch(() => null))?.rounds : 0;
  // Until a length is chosen, it follows the house rules.
  const usualRounds = given === 1 ? (questions.roundsInPlaceOfOne ?? 1) : given;
  /** @returns {StartChoice} */
  const choice = () => ({
    way,
    rules: questions.rules(answers),
    rounds: usualRounds ? Number(answers.rounds ?? usualRounds) : null,
    seats: structuredClone(answers.level ? [...seats, { name: "", kind: answers.level }] : seats),
    dice: answers.dice,
  });
  return { seats, answers, choice };
}

/**
 * @param {Host} host
 * @param {Awaited<ReturnType<typeof asLastPlayed>>} lineUp
 */
async function start(host, { seats, answers, choice }) {
  if (isStarting || !panel.dialog.open) return;
  isStarting = true;
  const started = await host.startMatch(choice()).finally(() => (isStarting = false));
  if (!started) return;
  remember({ [`line-up|${choice().way}`]: { seats, answers } });
  await panel.close();
  host.showMatch();
}

/**
 * @param {Host} host
 * @param {StartChoice["way"]} way
 * @param {string} name
 * @param {() => Questions | Promise<Questions>} questionsFor
 */
async function showForm(host, way, name, questionsFor) {
  const form = make("form", { novalidate: "" });
  setText(panel.heading, name);
  panel.body.replaceChildren(form);
  const questions = await questionsFor();
  const chosen = await asLastPlayed(way, questions);
  const { seats, answers, choice } = chosen;
  if (!form.isConnected) return;
  const [game, warning] = [make("p", { id: "chosen-game" }), make("p", { class: "warning" })];
  const startButton = make("button", { class: "primary" }, tr("Start"));
  const newCheck = latestOnly();

  async function isPlayable() {
    const check = newCheck();
    const summary = await summarise(choice()).catch(reasonOf);
    const isRefused = typeof summary === "string";
    if (check.aborted) return !isRefused;
    setText(game, isRefused ? "" : tr("Game: {name}", { name: summary.name }));
    setText(warning, isRefused ? sentences(tr("This can’t be played."), summary) : "");
    warning.hidden = !isRefused;
    return !isRefused;
  }

  const back = () => {
    showWays(host);
    panel.body.querySelector("button")?.focus();
  };
  const { rounds } = choice();
  const fields = [...(rounds ? [lengthField(questions, rounds, way)] : []), ...questions.fields];
  const who = seatsField(seats, questions.limits, isPlayable);
  const more = questions.change && fields.length ? folded(questions.change, ...fields) : "";
  const summary = make("div", { "aria-live": "polite" }, game, warning);
  form.append(
    ...(questions.change ? [who, more] : [...fields, who]),
    make("div", { class: "dialog-foot" }, summary, button(tr("Back"), back), startButton),
  );
  showValues(form, { ...answers, rounds: `${rounds}` });
  onValue(form, (field, value) => {
    answers[field] = value;
    isPlayable();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if ((await isPlayable()) && form.isConnected) await start(host, chosen);
  });
  isPlayable();
  startButton.focus({ preventScroll: true });
}

/**
 * @param {Questions} questions
 * @param {number} present
 * @param {StartChoice["way"]} way
 */
function lengthField({ lengths }, present, way) {
  const offered = [...new Set([...lengths, present])].sort((a, b) => a - b);
  const variants = offered.map((rounds) => ({
    value: `${rounds}`,
    ...lengthWords(rounds, way === "alone"),
  }));
  return settingField({ field: "rounds", legend: tr("Length"), variants });
}

/**
 * @param {number} rounds
 * @param {boolean} alone
 */
function lengthWords(rounds, alone) {
  const counted = plural(rounds, ["{count} round", "{count} rounds"]);
  if (!alone) return { label: rounds === 1 ? tr("One turn each") : counted, line: "" };
  if (rounds === 1) return { label: tr("One turn"), line: tr("One go at the box.") };
  return { label: counted, line: tr("Your scores add up.") };
}
