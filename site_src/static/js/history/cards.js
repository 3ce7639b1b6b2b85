// The small pieces that History's sections share, and the dice check.
/** @import {DiceChart, HistoryPlayer, Labelled} from "../engine/shapes.js" */
/** @import {Tally} from "../store/history-database.js" */
/** @import {Snapshot} from "../store/history-waiting.js" */
import { mergePerson, renamePerson } from "../setup/person.js";
import { knownPeople } from "../store/people.js";
import { diceChart } from "./charts.js";
import { button, make } from "../ui/dom.js";
import { tr } from "../ui/language.js";
import { identityNow } from "../ui/people.js";

/**
 * @typedef {object} Drawing What each section is given when History is drawn.
 * @property {Snapshot} snapshot
 * @property {() => boolean} isCurrent False once History has been drawn again.
 * @property {(error: unknown) => void} onError
 */

/**
 * @param {string} heading
 * @param {Element[]} parts With none, it is hidden.
 */
export const section = (heading, ...parts) =>
  make("section", parts.length ? {} : { hidden: "" }, make("h3", {}, heading), ...parts);

/** @param {(Node | string)[]} parts */
export const card = (...parts) => make("div", { class: "history-card" }, ...parts);

/** @param {Element[]} cards */
export const grid = (cards) => make("div", { class: "history-grid" }, ...cards);

/** @param {string} text */
export const hint = (text) => make("p", { class: "hint" }, text);

/** @param {number | null} colour */
export const dot = (colour) => make("span", { class: "history-dot", "data-colour": colour ?? "" });

/**
 * A drop-down, which is hidden if there is nothing to choose.
 * @param {string} id
 * @param {string} label
 * @param {Labelled[]} options
 * @param {string} chosen
 * @param {(id: string) => void} onChoice
 */
export function picker(id, label, options, chosen, onChoice) {
  const select = make("select", { id }, ...options.map((each) => new Option(each.label, each.id)));
  select.value = chosen;
  select.addEventListener("change", () => onChoice(select.value));
  const field = make("div", { class: "field" }, make("label", { for: id }, label), select);
  field.hidden = options.length < 2;
  return field;
}

/**
 * Rename and Merge, for somebody whom the device knows by name.
 * @param {string} place Starts the buttons' ids.
 * @param {HistoryPlayer} player
 * @param {Tally} totals
 */
export function personActions(place, { id, label, colour }, totals) {
  if (colour === null) return "";
  const rename = () => renamePerson(id);
  const merge = () => mergePerson(id, rivalsOf(id, totals));
  return make(
    "div",
    { class: "actions person-actions" },
    button(tr("Rename"), rename, {
      id: `${place}-rename`,
      "aria-label": tr("Rename {name}", { name: label }),
    }),
    button(tr("Merge"), merge, {
      id: `${place}-merge`,
      "aria-label": tr("Merge {name}", { name: label }),
    }),
  );
}

/**
 * Those who have beaten this person or lost to them, and so cannot be them.
 * @param {string} id
 * @param {Tally} totals
 */
function rivalsOf(id, totals) {
  const now = (/** @type {string} */ each) => identityNow(knownPeople(), each);
  return Object.entries(totals).flatMap(([row, wins]) => {
    const [kind, , winner] = row.split("|");
    if (kind !== "rivals") return [];
    const beaten = Object.keys(wins).map(now);
    if (now(winner) === id) return beaten;
    return beaten.includes(id) ? [now(winner)] : [];
  });
}

/**
 * Replaces what an element holds, and gives the focus to the new control with the same id.
 * @param {Element} holder
 * @param {(Node | string)[]} parts
 */
export function refill(holder, ...parts) {
  const focused = document.activeElement;
  const hadFocus = focused?.id && holder.contains(focused);
  holder.replaceChildren(...parts);
  if (hadFocus) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

/** @param {DiceChart[]} charts */
export function diceSection(charts) {
  const cards = charts.map((dice) =>
    card(make("h4", {}, dice.name), make("p", {}, dice.summary), diceChart(dice)),
  );
  const key = tr(
    "Each cross marks what fair dice give on average, and its height is their usual range. Now and then a bar will fall outside it.",
  );
  const parts = cards.length ? [grid(cards), hint(key)] : [];
  return section(tr("Are the dice fair?"), ...parts);
}
