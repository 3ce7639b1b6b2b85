// The review of a match: the player's own, or one from a link.
/** @import {Bar, Mistake, PlayerReview, Review, StoredRecord, TurnStory} from "../engine/shapes.js" */
import { engine } from "../engine/client.js";
import { button, make, reasonOf } from "../ui/dom.js";
import { folded } from "../ui/fields.js";
import { copyLink, shareLink } from "../ui/hand-over.js";
import { makePanel } from "../ui/panel.js";
import { makePuzzle } from "../ui/puzzle.js";
import { root } from "../ui/site.js";
import { turnChart } from "./turn-chart.js";

const panel = makePanel("review", "Review", "review", "puzzle");

/** @param {StoredRecord | Promise<StoredRecord> | null} match */
export function openReview(match) {
  return show("This match can’t be reviewed", async () => {
    const record = await match;
    if (!record) throw new Error("it has not begun");
    return engine.call("review.own", { record });
  });
}

/** @param {string} packed */
export function openShared(packed) {
  return show("This link to a match can’t be opened", () =>
    engine.call("review.shared", { packed }),
  );
}

/**
 * @param {string} failure
 * @param {() => Promise<Review>} ask
 */
async function show(failure, ask) {
  const waiting = make("p", {}, "Looking back over the match…");
  panel.body.replaceChildren(waiting);
  await panel.open();
  try {
    const { name, result, note, players, packed } = await ask();
    waiting.replaceWith(
      make("p", { class: "hint" }, `${result} · ${name}. ${note}`),
      ...players.map((player) => playerSection(player, players.length > 1)),
      sharing(`${root}#review=${packed}`),
    );
  } catch (error) {
    const text = `${failure}: ${reasonOf(error)}. Your own match is as you left it.`;
    waiting.replaceWith(make("p", { class: "warning", role: "alert" }, text));
  }
}

/**
 * @param {PlayerReview} player
 * @param {boolean} named
 */
function playerSection({ label, colour, verdict, summary, bars, caption, mistakes, turns }, named) {
  const rounds = folded(turns.length === 1 ? "Roll by roll" : "Round by round");
  rounds.addEventListener("toggle", () => rounds.append(...turns.map(turnCard)), { once: true });
  return make(
    "section",
    { class: "reviewed", "data-colour": colour },
    make("h3", {}, named ? make("bdi", { class: "name" }, label) : "", verdict),
    make("p", {}, summary),
    make("figure", { class: "luck" }, ...bars.map(barOf), make("figcaption", {}, caption)),
    mistakes.length ? make("h4", {}, "Try these again") : "",
    make("div", { class: "columns" }, ...mistakes.map(mistakeCard)),
    mistakes.length
      ? make("p", {}, make("a", { href: `${root}practice/` }, "More to practise"))
      : "",
    rounds,
  );
}

/** @param {Bar} bar */
function barOf({ label, gain, text }) {
  const length = make("i", { class: gain > 0 ? "helped" : "hurt" });
  length.style.width = `${Math.abs(gain) * 50}%`;
  const track = make("span", { class: "track" }, length);
  return make("p", {}, make("b", {}, label), ` ${text}`, track);
}

/** @param {Mistake} mistake */
const mistakeCard = ({ text, puzzle }) =>
  make("div", { class: "card" }, make("p", {}, text), makePuzzle(puzzle));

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

/** @param {string} link */
function sharing(link) {
  const field = make("input", { type: "text", readonly: "", value: link });
  const copy = button("Copy link", () => copyLink(field, copy));
  return make(
    "div",
    { class: "link-row" },
    make("label", { class: "field" }, "This link holds the whole match, names included", field),
    copy,
    "share" in navigator ? button("Share the link", () => shareLink(link)) : "",
  );
}
