// The ways to play, and what each asks before it starts.
/** @import {StartChoice, StoredSeat} from "../engine/shapes.js" */
import { engine } from "../engine/client.js";
import { houseRules } from "../store/summary.js";
import { settingField } from "../ui/fields.js";
import { tr } from "../ui/language.js";
import { guest } from "./seats.js";

/**
 * @typedef {object} Questions
 * @property {StoredSeat[]} seats Until this way has remembered its own.
 * @property {{most?: number, computers?: boolean}} limits On the seats.
 * @property {Record<string, string>} answers Its fields, until it has remembered them.
 * @property {Node[]} fields
 * @property {(answers: Record<string, string>) => string} rules As a query.
 * @property {number[]} lengths The numbers of rounds to offer, where the rules go by rounds.
 * @property {string} [change] What unfolds the fields, where only the players are asked for.
 * @property {number} [roundsInPlaceOfOne] What is offered first, where the rules give one round.
 */

const MOST_ON_THE_PAD = 20;
const ANY_LENGTH = Array.from({ length: 20 }, (_, index) => index + 1);

const DICE = {
  site: { label: tr("Roll them here"), line: tr("The dice are on the screen.") },
  own: { label: tr("Use my own dice"), line: tr("Tap in each roll, for a referee and a review.") },
  pad: { label: tr("Score pad"), line: tr("Play on your own box, and just keep the score here.") },
};

/** @param {(keyof typeof DICE)[]} sources */
function diceField(...sources) {
  const variants = sources.map((value) => ({ value, ...DICE[value] }));
  return settingField({ field: "dice", legend: tr("Dice"), variants });
}

/** @returns {Questions} */
const forFriends = () => ({
  seats: [guest(), guest()],
  limits: { computers: true },
  answers: { dice: "site" },
  fields: [],
  change: tr("Change the length"),
  rules: houseRules,
  lengths: ANY_LENGTH,
});

/** @returns {Questions} */
const forOne = () => ({
  ...forFriends(),
  seats: [guest()],
  limits: { most: 1 },
  fields: [diceField("site", "own")],
  change: "",
});

/** @returns {Questions} */
export const forRealBox = () => ({
  ...forFriends(),
  limits: { most: MOST_ON_THE_PAD, computers: true },
  answers: { dice: "pad" },
  fields: [diceField("pad", "own")],
  change: tr("Change the length or dice"),
});

function levelField() {
  const variants = [
    { value: "computer", label: tr("Perfect"), line: tr("It never makes a mistake.") },
    { value: "gentle", label: tr("Gentle"), line: tr("It shuts its smallest tile first.") },
  ];
  return settingField({ field: "level", legend: tr("Level"), variants });
}

/** @returns {Promise<Questions>} */
async function forChildren() {
  const { games, aids, chosen } = await engine.call("panel.for_children", {});
  const variants = games.map(({ key, name, line }) => ({ value: key, label: name, line }));
  return {
    seats: [guest()],
    limits: { computers: true },
    answers: { ...chosen, game: games[0].key, dice: "site" },
    fields: [
      settingField({ field: "game", legend: tr("Game"), variants }),
      ...aids.map(settingField),
    ],
    change: tr("Change the game"),
    rules(answers) {
      const game = games.find(({ key }) => key === answers.game) ?? games[0];
      const switches = aids.map(({ field }) => [field, answers[field]]);
      return [...Object.entries(game.fields), ...switches].map((pair) => pair.join("=")).join("&");
    },
    lengths: [],
  };
}

/**
 * A link to a game for several asks only who is playing.
 * @param {string} query
 * @returns {Questions}
 */
export const forLink = (query) => ({ ...forFriends(), rules: () => query, lengths: [] });

/**
 * @typedef {object} Way
 * @property {StartChoice["way"] | "online"} way
 * @property {string} name
 * @property {string} line
 * @property {boolean} [startsAtOnce] As it was last played.
 * @property {() => Questions | Promise<Questions>} [questions] Online play asks its own.
 */

/** @type {Way[]} */
export const WAYS = [
  {
    way: "alone",
    name: tr("On your own"),
    line: tr("Just you and the dice."),
    startsAtOnce: true,
    questions: () => ({ ...forOne(), lengths: [1, 5] }),
  },
  {
    way: "computer",
    name: tr("Against the computer"),
    line: tr("It plays perfectly, or gently."),
    startsAtOnce: true,
    questions: () => ({
      ...forOne(),
      answers: { level: "computer", dice: "site" },
      fields: [levelField(), diceField("site", "own")],
      roundsInPlaceOfOne: 5,
    }),
  },
  {
    way: "friends",
    name: tr("With friends here"),
    line: tr("Pass this screen around."),
    questions: forFriends,
  },
  { way: "online", name: tr("Online"), line: tr("Play now, with friends elsewhere.") },
  {
    way: "box",
    name: tr("With a real box"),
    line: tr("We keep the score."),
    questions: forRealBox,
  },
  {
    way: "children",
    name: tr("For children"),
    line: tr("Small boxes, and sums to do."),
    questions: forChildren,
  },
];
