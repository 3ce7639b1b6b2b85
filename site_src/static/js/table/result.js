// The verdict at the end of a match, and what a run of solo games adds up to.
/** @import {PersonalScore, Result, View} from "../engine/shapes.js" */
/** @import {Table} from "./table.js" */
import { byId, make } from "../ui/dom.js";
import { tr } from "../ui/language.js";
import { MOST_WITH_ROOM, nameOf, tieBreakOf } from "./scoreboard.js";
import { soloScores } from "./solo-scores.js";

const SCORES_SHOWN = 5;
let drawn = [""];

/**
 * @param {View} view
 * @param {Table} table
 */
export function drawResult({ result, scores }, { matchId = "" }) {
  const solo = soloScores();
  const keys = [JSON.stringify([result, matchId]), JSON.stringify(solo)];
  if (keys[0] !== drawn[0]) byId("afterword").replaceChildren();
  else if (keys[1] === drawn[1]) return;
  drawn = keys;
  const personalBest = solo.recent.some(({ id, is_best }) => id === matchId && is_best);
  const card = byId("result");
  card.hidden = !result;
  byId("verdict").replaceChildren();
  if (!result) return;

  const { mood, figure, lines, beside, table, personal } = result;
  card.dataset.mood = mood;
  card.style.setProperty("--digits", `${figure?.value.length ?? 1}`);
  const places = table.map((place) =>
    make(
      "li",
      { "data-colour": place.colour },
      nameOf(scores[place.seat]),
      tieBreakOf(place),
      make("b", {}, place.value),
    ),
  );
  const comparisons = beside.map(({ label, value }) =>
    make("li", {}, make("span", {}, label), make("b", {}, value)),
  );
  byId("verdict").append(
    headline(result),
    personal && personalBest ? make("p", { class: "personal-best" }, cheer(personal)) : "",
    places.length
      ? make("ol", places.length > MOST_WITH_ROOM ? { class: "crowd" } : {}, ...places)
      : "",
    lines.length ? make("p", {}, lines.join(" ")) : "",
    comparisons.length ? make("ul", {}, ...comparisons) : "",
    personal ? lastFew(personal) : "",
  );
}

/** @param {Result} result */
function headline({ heading, figure, table }) {
  const header = make("header", {}, make("h2", {}, heading));
  if (figure && !table.length) {
    const parts = [make("span", {}, figure.label), " ", make("b", {}, figure.value)];
    header.append(make("p", { class: "figure" }, ...parts));
  }
  return header;
}

/** @param {PersonalScore} personal A new best. */
function cheer({ score }) {
  const gamesShut = Object.values(soloScores().bests).filter((best) => best === 0).length;
  return score === 0 && gamesShut === 1 ? tr("★ Your first shut box!") : tr("★ Your best yet!");
}

/** @param {PersonalScore} personal */
function lastFew({ key }) {
  const { bests, recent } = soloScores();
  const scores = recent.filter((each) => each.key === key);
  if (scores.length < 2) return "";
  const shown = scores.slice(-SCORES_SHOWN).map(({ score }) => make("span", {}, `${score}`));
  return make(
    "p",
    { class: "recent" },
    make("span", {}, tr("Lately")),
    make("span", { class: "rounds" }, ...shown),
    make("span", {}, tr("Best {score}", { score: bests[key] })),
  );
}
