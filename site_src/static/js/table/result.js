// The verdict at the end of a match, and what a run of solo games adds up to.
/** @import {Chase, FriendRecord, PersonalScore, Result, Skill, View} from "../engine/shapes.js" */
/** @import {Table} from "./table.js" */
import { summary } from "../store/summary.js";
import { byId, make } from "../ui/dom.js";
import { plural, tr } from "../ui/language.js";
import { MOST_WITH_ROOM, nameOf, tieBreakOf } from "./scoreboard.js";
import { soloScores } from "./solo-scores.js";

const SCORES_SHOWN = 5;
let drawn = [""];

/**
 * @param {View} view
 * @param {Table} table
 */
export function drawResult({ result, scores, entry }, { matchId = "" }) {
  const solo = soloScores();
  const chase = summary().chase?.match === matchId && entry !== "day" ? summary().chase : null;
  const keys = [JSON.stringify([result?.share, matchId]), JSON.stringify([result, solo, chase])];
  if (keys[0] !== drawn[0]) byId("afterword").replaceChildren();
  else if (keys[1] === drawn[1]) return;
  drawn = keys;
  const personalBest = solo.recent.some(({ id, is_best }) => id === matchId && is_best);
  const card = byId("result");
  card.hidden = !result;
  byId("verdict").replaceChildren();
  if (!result) return;

  const { mood, figure, lines, skill, beside, table, personal } = result;
  // For a lone player who missed the mark, how they played is the news.
  const leadsWithSkill = skill !== null && mood === "lost" && !table.length;
  card.dataset.mood = mood;
  card.toggleAttribute("data-skill", leadsWithSkill);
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
  const chased = chase ? chaseLine(chase) : "";
  byId("verdict").append(
    headline(leadsWithSkill ? { ...result, heading: skill.line } : result),
    personal && personalBest ? make("p", { class: "personal-best" }, cheer(personal)) : "",
    places.length
      ? make("ol", places.length > MOST_WITH_ROOM ? { class: "crowd" } : {}, ...places)
      : "",
    lines.length && !leadsWithSkill ? make("p", {}, lines.join(" ")) : "",
    skill ? skillLine(skill, leadsWithSkill ? lines.join(" ") : skill.line) : "",
    comparisons.length ? make("ul", {}, ...comparisons) : "",
    personal ? lastFew(personal) : "",
    // History catches up a moment after the card appears, so room is kept for a run to be told.
    chased || skill?.can_retry === false ? make("p", { class: "chase" }, chased) : "",
  );
}

/**
 * @param {Skill} skill
 * @param {string} text
 */
function skillLine({ can_retry }, text) {
  const retry = can_retry ? make("button", { type: "button" }, tr("Try it again")) : "";
  return make("p", { class: "skill" }, make("span", {}, text), retry);
}

/** @param {Chase} chase */
function chaseLine({ run, shut, against_computer, against_friend }) {
  if (against_friend) return recordAgainst(against_friend);
  const [won, lost] = against_computer ?? [0, 0];
  return [
    against_computer && tr("Against it, you have won {won} and lost {lost}", { won, lost }),
    run && plural(run, ["{count} turn with no mistake", "{count} turns in a row with no mistake"]),
    shut && plural(shut, ["{count} box shut", "{count} boxes shut"]),
  ]
    .filter(Boolean)
    .join(" · ");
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
    // Nothing is left to chase in a best of 0.
    bests[key] ? make("span", {}, tr("Best {score}", { score: bests[key] })) : "",
  );
}

/** @param {FriendRecord} record */
export const recordAgainst = (record) =>
  record.name
    ? tr("Against {name}: won {won}, lost {lost}, tied {tied}", record)
    : tr("Against friends with no name: won {won}, lost {lost}, tied {tied}", record);
