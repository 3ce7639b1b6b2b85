// The review of a match: the player's own, or one from a link.
/** @import {Bar, Hindsight, Mistake, PlayerReview, Review, StoredRecord, TurnStory} from "../engine/shapes.js" */
import { engine } from "../engine/client.js";
import { knownPeople } from "../store/summary.js";
import { diceLabel, newDie } from "../ui/box.js";
import { byId, make, reasonOf } from "../ui/dom.js";
import { folded } from "../ui/fields.js";
import { sharingLine } from "../ui/hand-over.js";
import { sentences, tr } from "../ui/language.js";
import { makePanel } from "../ui/panel.js";
import { makePuzzle } from "./puzzle.js";
import { home } from "../ui/site.js";
import { turnChart } from "./turn-chart.js";

const panel = makePanel("review", tr("Review"));

/** @param {StoredRecord | Promise<StoredRecord> | null} match */
export function openReview(match) {
  const ask = async () => {
    const record = await match;
    if (!record) throw new Error(tr("It has not begun."));
    return engine.call("review.own", { record, people: knownPeople() });
  };
  return show(ask, (reason) => sentences(tr("This match can’t be reviewed."), reason));
}

/** @param {Parameters<typeof openReview>[0]} match It opens at the choice that cost the most. */
export async function openRetry(match) {
  // The card may be drawn again meanwhile, with a new button for the focus to go back to.
  const refocus = () => byId("verdict").querySelector("button")?.focus();
  panel.dialog.addEventListener("close", refocus, { once: true });
  await openReview(match);
  const puzzle = panel.body.querySelector(".puzzle");
  puzzle?.querySelector("button")?.focus({ preventScroll: true });
  puzzle?.closest(".card")?.scrollIntoView({ block: "center" });
}

/**
 * The link stays in the address while the panel is open, so that a reload finds it again.
 * @param {string} packed
 */
export async function openShared(packed) {
  const { pathname, search, hash } = location;
  // Closing the panel goes back to this entry in the browser's history, which must not reopen it.
  history.replaceState(history.state, "", pathname + search);
  await show(
    () => engine.call("review.shared", { packed }),
    (reason) =>
      sentences(
        tr("This link to a match can’t be opened."),
        reason,
        tr("Your own match is as you left it."),
      ),
    hash,
  );
}

/**
 * @param {() => Promise<Review>} ask
 * @param {(reason: string) => string} failure
 * @param {string} hash For the address, while the panel is open.
 */
async function show(ask, failure, hash = "") {
  const waiting = make("p", {}, tr("Looking back over the match…"));
  panel.body.replaceChildren(waiting);
  await panel.open();
  if (hash) history.replaceState(history.state, "", hash);
  try {
    const { name, result, note, players, is_solo, hindsight, practice, packed } = await ask();
    waiting.replaceWith(
      make("p", { class: "hint" }, `${result} · ${name}. ${note}`),
      ...players.map((player) => playerSection(player, !is_solo, practice)),
      hindsight ? hindsightSection(hindsight) : "",
      sharing(`${home}#review=${packed}`),
    );
  } catch (error) {
    waiting.replaceWith(make("p", { class: "warning", role: "alert" }, failure(reasonOf(error))));
  }
}

/**
 * @param {PlayerReview} player
 * @param {boolean} named
 * @param {string} practice
 */
function playerSection(player, named, practice) {
  const { label, colour, verdict, summary, bars, caption, mistakes, turns } = player;
  const rounds = folded(turns.length === 1 ? tr("Roll by roll") : tr("Round by round"));
  rounds.addEventListener("toggle", () => rounds.append(...turns.map(turnCard)), { once: true });
  const retries = [
    make("h4", {}, tr("Try these again")),
    make("div", { class: "columns" }, ...mistakes.map(mistakeCard)),
    make("p", {}, make("a", { href: `${home}practice/?${practice}` }, tr("More to practise"))),
  ];
  return make(
    "section",
    { class: "reviewed", "data-colour": colour },
    make("h3", {}, named ? make("bdi", { class: "name" }, label) : "", verdict),
    make("p", {}, summary),
    make("figure", { class: "luck" }, ...bars.map(barOf), make("figcaption", {}, caption)),
    ...(mistakes.length ? retries : []),
    rounds,
  );
}

/** @param {Bar} bar */
function barOf({ gain, text }) {
  const length = make("i", { class: gain > 0 ? "helped" : "hurt" });
  length.style.width = `${Math.abs(gain) * 50}%`;
  const track = make("span", { class: "track" }, length);
  return make("p", {}, text, track);
}

/** @param {Mistake} mistake */
const mistakeCard = ({ round, text, puzzle }) =>
  make(
    "div",
    { class: "card" },
    round ? make("strong", {}, round) : "",
    make("p", {}, text),
    makePuzzle(puzzle),
  );

/** @param {TurnStory} turn */
const turnCard = (turn) =>
  make(
    "div",
    { class: "card" },
    make("h4", {}, turn.name),
    make("p", {}, turn.sentence),
    make("p", { class: "hint" }, turn.goal),
    turnChart(turn),
  );

/** @param {Hindsight} hindsight */
const hindsightSection = ({ summary, rounds }) =>
  make(
    "section",
    { class: "hindsight" },
    make("h3", {}, tr("With hindsight")),
    make("p", {}, summary),
    ...rounds.flatMap(({ heading, steps }) => [
      make("h4", {}, heading),
      steps.length ? make("ol", {}, ...steps.map(hindsightStep)) : "",
    ]),
  );

/** @param {Hindsight["rounds"][number]["steps"][number]} step */
function hindsightStep({ roll, text, departs }) {
  const dice = make("span", { role: "img", "aria-label": diceLabel(roll) });
  dice.append(...roll.map(newDie));
  const note = departs ? make("em", {}, tr("You went another way here")) : "";
  return make("li", {}, dice, make("span", {}, text), note);
}

/** @param {string} link */
function sharing(link) {
  const line = sharingLine(tr("This link holds the whole match, names included"), link);
  return folded(tr("Share this review"), line);
}
