// Plays a first turn from the tables that the engine made at build time: see builder/baking/tables.py.
/** @import {Baked, FirstTurn, Move, PageAction, ScoreRow, StartChoice, Tables, TurnTable, View} from "../engine/shapes.js" */
/** @import {People} from "../ui/people.js" */
import { seatColours, seatNumber } from "../ui/people.js";
import { fillIn } from "../ui/language.js";
import { isMove } from "../ui/picks.js";

/** @typedef {Pick<ScoreRow, "label" | "colour" | "picture" | "is_person">[]} Cast */

const DAY_MS = 86_400_000;

/**
 * A query's settings, written as the engine's `settings_id` writes them.
 * @param {{defaults: string}} baked
 * @param {string} query
 * @param {string[]} [fields] The ones to keep, if not all.
 */
export function settingsId(baked, query, fields) {
  const [defaults, given] = [baked.defaults, query].map((each) => new URLSearchParams(each));
  return [...defaults]
    .map(([field, usual]) => [field, given.get(field) ?? usual, usual])
    .filter(([field, value, usual]) => field === "tiles" || value !== usual)
    .filter(([field]) => fields?.includes(field) ?? true)
    .map(([field, value]) => `${field}=${value}`)
    .sort()
    .join("&");
}

/**
 * The files to give to `addTable`, from this build's folder.
 * @param {Baked} baked
 * @param {string} rules A query, or a view's `game`.
 */
export function tableFiles(baked, rules) {
  const pairs = rules.split(/[&|]/);
  const isFirstBox = baked.class_rules.split("&").every((pair) => pairs.includes(pair));
  const extra = pairs.includes("hints=no") ? ["challenge.json"] : [];
  return [...(isFirstBox ? ["first-box.json"] : extra), "starts.json", "turn.json"];
}

/**
 * @param {Baked} baked
 * @param {Partial<Tables>} tables
 */
export function addTable(baked, tables) {
  Object.assign(baked.turn_tables, tables.turn_tables);
  Object.assign(baked.first_turns, tables.first_turns);
}

/**
 * What the engine will show after the first of `actions`, if that was baked.
 * @param {Baked} baked
 * @param {View | null} view
 * @param {PageAction[]} actions
 * @param {People} people
 * @returns {{view: View, count: number} | null} `count` is how many actions it took.
 */
export function bakedStep(baked, view, [action, following], people = {}) {
  const step = (/** @type {View | null} */ next, count = 1) => next && { view: next, count };
  if (action.do === "start") {
    const entry = action.challenge ? { dice: "challenge" } : {};
    if (action.choice) return step(chosenStart(baked, { ...action.choice, ...entry }, people));
    const isPlayAgain = Object.keys(action).every((key) => ["do", "id", "started"].includes(key));
    return view && isPlayAgain ? step(sameAgain(baked, view)) : null;
  }
  if (!view?.first_turn || view.entry === "pad") return null;
  const { dice = [], tiles = [] } = action;
  if (action.do === "roll") {
    return step(
      afterRoll(baked, judged(view, view.dice, isCount(action), action), view.position, dice),
    );
  }
  const move = view.moves.find(({ pick }) => isMove(pick.tiles, tiles));
  if (action.do !== "shut" || !move) return null;
  const open = view.open.filter((id) => !tiles.includes(id));
  const moved = { ...judged(view, view.moves, (each) => each === move, action), open };
  const { position } = move.then;
  if (position === 0) return step(afterRoll(baked, moved, position, view.roll));
  if (following?.do !== "roll") return null;
  const rolling = judged(moved, move.then.dice, isCount(following), following);
  return step(afterRoll(baked, rolling, position, following.dice ?? []), 2);
}

/** @param {PageAction} roll */
const isCount = (roll) => (/** @type {{count: number}} */ each) => each.count === roll.dice?.length;

/**
 * Any choice but the first, which the engine has ranked best, is left for the engine to judge.
 * @template Option
 * @param {View} view
 * @param {Option[]} options
 * @param {(option: Option) => boolean} isChosen
 * @param {PageAction} action
 */
function judged(view, options, isChosen, { helped }) {
  const isFaultless = options.length < 2 || (isChosen(options[0]) && !helped);
  return { ...view, may_be_faultless: view.may_be_faultless && isFaultless };
}

/**
 * What the engine's `play.summarise` will answer, if the choice is of the site's own game.
 * @param {Baked} baked
 * @param {StartChoice} choice
 */
export function bakedSummary(baked, { rules, rounds }) {
  const given = baked.lengths.find(({ summary }) => summary.query === rules);
  if (!given) return null;
  if (rounds === null) return given.summary;
  return given.has_same_lengths ? (baked.lengths[rounds - 1]?.summary ?? null) : null;
}

/**
 * A day's box before its first roll.
 * @param {Baked} baked
 * @param {string} date Such as "2027-01-04".
 */
export function bakedDay(baked, date) {
  if (!baked.day?.record.day) return null;
  const { record, game, name, need } = baked.day;
  const number = (Date.parse(date) - Date.parse(baked.day.record.day.date)) / DAY_MS + 1;
  const view = firstView(baked, game, castOf(baked.start));
  if (!view || !(number >= 1)) return null;
  return {
    record: { ...record, id: `day-${date}`, day: { date, offset: 0 } },
    view: { ...view, name: fillIn(name, { number }), need },
  };
}

/**
 * @param {Baked} baked
 * @param {StartChoice} choice
 * @param {People} people
 */
function chosenStart(baked, choice, people) {
  const { way, rules, rounds, seats, dice } = choice;
  const query = rounds === null ? rules : bakedSummary(baked, choice)?.query;
  if (!query) return null;
  const isComputer = (/** @type {string} */ kind) => kind !== "person";
  const isOnlyOne = (/** @type {string} */ kind) =>
    seats.filter((seat) => isComputer(seat.kind) === isComputer(kind)).length === 1;
  const labels = seats.map(({ name, kind }, index) => {
    const [alone, numbered] = baked.unnamed[kind];
    return (
      name ||
      (isOnlyOne(kind) ? alone : fillIn(numbered, { number: seatNumber(seats[index], index) }))
    );
  });
  const folded = labels.map((label) => label.toLowerCase());
  // The engine tells namesakes apart, and the reader from somebody who is called "You".
  const you = baked.unnamed.person[0].toLowerCase();
  if (new Set(folded).size < seats.length || seats.some(({ name }) => name.toLowerCase() === you))
    return null;
  const [first] = seats;
  const isYou = first.kind === "person" && !first.name && isOnlyOne("person");
  const speaker = isYou ? "you" : first.kind;
  const company = seats.length === 1 ? "alone" : "several";
  const plain = [settingsId(baked, query), dice, speaker, company].join("|");
  const forChildren = `${plain}|children`;
  const isChildrens = way === "children" || (way === "link" && forChildren in baked.first_turns);
  const game = isChildrens ? forChildren : plain;
  // A guest keeps the number that "Play again" left them only among several people.
  const colours = seatColours(isYou ? [{ ...first, id: "" }, ...seats.slice(1)] : seats, people);
  const cast = seats.map(({ id = "", kind }, seat) => ({
    label: labels[seat],
    colour: colours[seat],
    picture: kind === "person" ? (people[id]?.picture ?? null) : baked.computer_picture,
    is_person: kind === "person",
  }));
  return firstView(baked, game, cast);
}

/**
 * @param {Baked} baked
 * @param {View} view
 */
function sameAgain(baked, view) {
  return view.same_again ? firstView(baked, view.game, castOf(view)) : null;
}

/** @param {View} view */
const castOf = (view) =>
  view.scores.map(({ label, colour, picture, is_person }) => ({
    label,
    colour,
    picture,
    is_person,
  }));

/**
 * @param {Baked} baked
 * @param {string} game
 * @param {Cast} cast
 */
function firstView(baked, game, cast) {
  const firstTurn = baked.first_turns[game];
  if (!firstTurn) return null;
  const tiles = baked.turn_tables[firstTurn.table]?.tiles;
  if (!tiles) return null;
  return seated({ ...filledIn(firstTurn.start, { name: cast[0].label }), tiles }, cast);
}

/**
 * @param {Baked} baked
 * @param {View} view
 * @param {number} position
 * @param {number[]} roll
 */
function afterRoll(baked, view, position, roll) {
  const firstTurn = baked.first_turns[view.game];
  const table = baked.turn_tables[firstTurn?.table];
  const rolled = table?.rolls[`${roll}`];
  const offer = table?.offers[position]?.[rolled?.outcome];
  if (!offer) return null;
  const [wordsAt, ...movesAt] = offer;
  const words = table.words[wordsAt];
  const cast = castOf(view);
  const values = { name: cast[0].label, faces: rolled.faces, score: table.scores[position] };
  const stage = firstTurn.stages[firstTurn.stage_at[position] ?? 0];
  const isOver = movesAt.length === 0;
  const ending = position === 0 ? "shut" : "dead";
  /** @type {View} */
  const next = {
    ...view,
    ...words,
    position,
    roll,
    phase: isOver ? "turn-over" : "choose",
    ending: isOver ? ending : "",
    message: `${fillIn(firstTurn.rolled, values)} ${words.comment}`.trim(),
    dice: [],
    note: "",
    shutting: "",
    standing: table.standing[position],
    ...filledIn(isOver ? stage.ended : stage.playing, values),
  };
  if (next.result && !next.may_be_faultless) next.result = { ...next.result, skill: null };
  const moves = movesAt.map((index) => moveOf(table, position, index));
  next.moves = next.columns.length ? moves : withoutOdds(moves);
  return seated(next, cast);
}

/**
 * @param {TurnTable} table
 * @param {number} position
 * @param {number} index
 * @returns {Move}
 */
function moveOf(table, position, index) {
  const { mask, pick, best } = table.moves[index];
  return { pick, best, then: table.outlooks[position - mask] };
}

/** @param {Move[]} moves Their order goes too, as it would give the best away. */
const withoutOdds = (moves) =>
  moves
    .map(({ pick, then }) => {
      const dice = then.dice.map((each) => ({ ...each, odds: [], best: [] }));
      dice.sort((a, b) => b.count - a.count);
      const outlook = { ...then, dice, odds: [], advised: "" };
      return { pick: { ...pick, advised: "" }, best: [], then: outlook };
    })
    .sort((a, b) => b.then.position - a.then.position);

/**
 * A copy with these values in the placeholders of all its sentences.
 * @param {FirstTurn["start"]} part
 * @param {Record<string, string | number>} values
 */
const filledIn = (part, values) =>
  JSON.parse(JSON.stringify(part), (_, each) =>
    typeof each === "string" ? fillIn(each, values) : each,
  );

/**
 * @param {View} view
 * @param {Cast} cast
 * @returns {View}
 */
const seated = (view, cast) => ({
  ...view,
  colour: cast[0].colour,
  picture: cast[0].picture,
  same_again: view.same_again && cast.filter((who) => who.is_person).length === 1,
  scores: cast.map((who, seat) => ({ ...view.scores[Math.min(seat, 1)], ...who })),
});
