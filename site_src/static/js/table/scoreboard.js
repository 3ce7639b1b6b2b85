// Who is playing: the seats on the box, everyone's row on a four-sided one, and scores by round.
/** @import {ScoreRow, SideView, View} from "../engine/shapes.js" */
import { byId, make } from "../ui/dom.js";
import { tr, trAs } from "../ui/language.js";
import { PICTURES } from "../ui/people.js";

/** A solo player's seat has room for this many rounds. */
const ROUNDS_ON_A_SEAT = 5;
/** More players than this, which only the score pad takes, are set closer together. */
export const MOST_WITH_ROOM = 6;
const MOST_IN_A_COLUMN = 10;
let drawn = "";

/** @param {View} view */
export function drawScores(view) {
  const { scores, sides, entry, round, ranking, up_next } = view;
  const key = JSON.stringify([scores, sides, entry, round, ranking, up_next]);
  if (key === drawn) return;
  drawn = key;
  const roundsPlayed = Math.max(...scores.map((row) => row.rounds.length));
  const hasRounds = round !== "" || roundsPlayed > 1;
  const [solo, pad] = [scores.length === 1, entry === "pad"];
  // A solo player's total is shown once: on the pad's table, or else on the seat.
  byId("seats").hidden = solo && (pad || !hasRounds || !scores[0].total);
  byId("scores").hidden = pad ? solo && !roundsPlayed : !roundsPlayed || !hasRounds || solo;
  byId("game").toggleAttribute("data-board", pad && !solo);
  byId("seats").dataset.count = `${scores.length}`;
  byId("seats").classList.toggle("sides", sides.length > 0);
  byId("seats").classList.toggle("crowd", scores.length > MOST_WITH_ROOM);
  byId("box").toggleAttribute("data-crowd", scores.length > MOST_WITH_ROOM);
  byId("seats").replaceChildren(...scores.map((row, seat) => seatOf(row, sides[seat], view)));
  const lines = (ranking.length ? ranking : scores.map((_, seat) => [seat, 0])).map(
    ([seat, place]) => {
      const row =
        seat === up_next
          ? { ...scores[seat], note: trAs("badge beside any player", "Next") }
          : scores[seat];
      const line = lineOf(row, seat, pad);
      // In letters of the name's size. The notes are set at about half of that.
      const notes =
        row.note + (row.tie_break && tr("Tie-break: {scores}", { scores: row.tie_break }));
      line.style.cssText = `--length:${row.label.length};--beside:${row.total.length + 0.55 * notes.length}`;
      if (pad && !solo) line.prepend(make("span", { class: "place" }, place ? `${place}` : ""));
      return line;
    },
  );
  byId("scoreboard").replaceChildren(...lines);
  const columns = Math.ceil(scores.length / MOST_IN_A_COLUMN);
  const rows = Math.ceil(scores.length / columns);
  byId("scoreboard").style.cssText =
    `--columns:${columns};--rows:${rows};--rounds:${roundsPlayed || 1}`;
}

/** @param {ScoreRow} row */
export function nameOf({ label, picture }) {
  const name = make("bdi", { class: "name" }, label);
  if (picture !== null) name.dataset.picture = PICTURES[picture];
  return name;
}

/** @param {{tie_break: string}} row */
export function tieBreakOf({ tie_break: scores }) {
  return scores ? make("span", { class: "tie-break" }, tr("Tie-break: {scores}", { scores })) : "";
}

/** @param {ScoreRow} row */
const marks = ({ colour, status }) => ({ "data-colour": colour, "data-status": status });

/**
 * @param {ScoreRow} row
 * @param {SideView | undefined} side
 * @param {View} view
 */
function seatOf(row, side, view) {
  const rounds = row.rounds.slice(-ROUNDS_ON_A_SEAT).map(({ points }) => make("span", {}, points));
  return make(
    "li",
    marks(row),
    nameOf(row),
    make("span", { class: "visually-hidden" }, ` ${row.note} `),
    view.scores.length === 1 ? make("span", { class: "rounds" }, ...rounds) : tieBreakOf(row),
    make("b", {}, side?.note || row.total),
    side ? smallTiles(side, view) : "",
  );
}

/**
 * @param {SideView} side
 * @param {View} view
 */
function smallTiles({ open }, { tiles }) {
  const numbers = tiles.filter(({ id }) => open.includes(id)).map(({ number }) => number);
  const label = numbers.length
    ? tr("Standing: {numbers}", { numbers: numbers.join(", ") })
    : tr("Standing: none");
  const small = tiles.map(({ id, number }) =>
    make("span", open.includes(id) ? {} : { "data-down": "" }, `${number}`),
  );
  return make("span", { class: "small-tiles", role: "img", "aria-label": label }, ...small);
}

/**
 * @param {ScoreRow} row
 * @param {number} seat
 * @param {boolean} correctable
 */
export function lineOf(row, seat, correctable) {
  const rounds = row.rounds.map(({ round, name, points }) => {
    if (!correctable) return make("span", { title: name }, points);
    const what = `${row.label} · ${name}`;
    const score = { "data-round": round, "data-seat": seat, "data-what": what };
    const label = tr("Correct {points} ({player}, {round})", {
      points,
      player: row.label,
      round: name,
    });
    return make("button", { type: "button", "aria-label": label, ...score }, points);
  });
  return make(
    "li",
    marks(row),
    nameOf(row),
    make("small", {}, row.note),
    tieBreakOf(row),
    make("b", {}, make("span", { class: "visually-hidden" }, `${tr("Total")} `), row.total),
    make("span", { class: "rounds" }, ...rounds),
  );
}
