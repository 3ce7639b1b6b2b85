// "New game": pick a way to play, say who is playing, and start. Each way remembers its answers.
/** @import {GameSummary, StartChoice} from "../engine/shapes.js" */
/** @import {Host} from "./host.js" */
/** @import {Questions, Way} from "./ways.js" */
import { whenSummarised } from "../store/record.js";
import { knownPeople, lineUp, remember } from "../store/summary.js";
import { summarise } from "../table/device.js";
import { button, make, reasonOf, setText } from "../ui/dom.js";
import { isInstalledApart } from "../ui/installing.js";
import { attempt } from "../ui/notices.js";
import { makePanel } from "../ui/panel.js";
import { onValue, settingField, showValues } from "../ui/fields.js";
import { plural, sentences, tr } from "../ui/language.js";
import { guest, seatsAsKnown, seatsField } from "./seats.js";
import { WAYS, forLink } from "./ways.js";

const panel = makePanel("chooser", tr("New game"));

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

/** @param {Host} host */
function showWays(host) {
  /**
   * @param {Way} way
   * @param {number} index
   */
  const offer = ({ way, name, line, questions }, index) => {
    if (way === "online" && !host.online) return "";
    const choose = () => {
      if (way !== "online" && questions) attempt(() => showForm(host, way, name, questions));
      else panel.close().then(host.online);
    };
    const id = `way-${way}`;
    const element = button(name, choose, { "aria-label": name, "aria-describedby": id });
    element.prepend(make("span", { class: "die", "data-face": index + 1 }));
    element.append(make("small", { id }, line));
    return element;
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
 * @param {Host} host
 * @param {StartChoice["way"]} way
 * @param {string} name
 * @param {() => Questions | Promise<Questions>} questionsFor
 */
async function showForm(host, way, name, questionsFor) {
  const form = make("form", { novalidate: "" });
  setText(panel.heading, name);
  panel.body.replaceChildren(form);
  await whenSummarised();
  const questions = await questionsFor();
  const seats = seatsAsKnown(lineUp(way)?.seats ?? questions.seats).map((seat) =>
    knownPeople()[seat.id ?? ""]?.away ? guest() : seat,
  );
  const answers = { ...questions.answers, ...lineUp(way)?.answers };
  const length = await lengthField(way, questions, answers);
  if (!form.isConnected) return;
  const [game, warning] = [make("p", { id: "chosen-game" }), make("p", { class: "warning" })];
  const start = make("button", { class: "primary" }, tr("Start"));
  /** @returns {StartChoice} */
  const choice = () => ({
    way,
    rules: questions.rules(answers),
    rounds: length ? Number(answers.rounds) : null,
    seats: structuredClone(seats),
    dice: answers.dice,
  });
  /** @type {Promise<GameSummary | null>} */
  let latest;

  function check() {
    /**
     * @param {GameSummary | null} summary
     * @param {string} problem
     */
    const show = (summary, problem = "") => {
      if (asked !== latest) return summary;
      setText(game, summary ? tr("Game: {name}", { name: summary.name }) : "");
      setText(warning, problem);
      warning.hidden = !problem;
      return summary;
    };
    const asked = summarise(choice()).then(show, (error) =>
      show(null, sentences(tr("This can’t be played."), reasonOf(error))),
    );
    latest = asked;
  }

  const back = () => {
    showWays(host);
    panel.body.querySelector("button")?.focus();
  };
  const summary = make("div", { "aria-live": "polite" }, game, warning);
  form.append(
    seatsField(seats, questions.limits, check),
    length ?? "",
    ...questions.fields,
    make("div", { class: "dialog-foot" }, summary, button(tr("Back"), back), start),
  );
  showValues(form, answers);
  onValue(form, (field, value) => {
    answers[field] = value;
    check();
  });
  let starting = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (starting) return;
    starting = true;
    const playable = (await latest) && form.isConnected && panel.dialog.open;
    if (playable && (await host.startMatch(choice()))) {
      remember({ [`line-up|${way}`]: { seats, answers } });
      await panel.close();
      host.showMatch();
    }
    starting = false;
  });
  check();
  start.focus({ preventScroll: true });
}

/**
 * Null where there is no length to choose, as in a tournament. It gives `answers` its `rounds`.
 * @param {StartChoice["way"]} way
 * @param {Questions} questions
 * @param {Record<string, string>} answers
 */
async function lengthField(way, { rules, lengths, roundsInPlaceOfOne = 1 }, answers) {
  if (!lengths.length) return null;
  const asGiven = { way, rules: rules(answers), rounds: null, seats: [guest()], dice: "site" };
  // Rules that can't be played are reported by the form itself.
  const given = (await summarise(asGiven).catch(() => null))?.rounds;
  if (!given) return null;
  answers.rounds ??= `${given === 1 ? roundsInPlaceOfOne : given}`;
  const offered = [...new Set([...lengths, given])].sort((a, b) => a - b);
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
