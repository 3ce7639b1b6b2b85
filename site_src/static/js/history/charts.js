// The charts that depend on the player's own matches. Each comes with its figures as a table.
/** @import {DiceChart, Progress, ProgressPoint} from "../engine/shapes.js" */
import { dataTable, make } from "../ui/dom.js";
import { locale, number, tr } from "../ui/language.js";
import { svg } from "../ui/svg.js";

const WIDTH = 340;
const DAY_MS = 86_400_000;

/**
 * @param {number} x
 * @param {number} y
 * @param {string} text
 */
const label = (x, y, text, anchor = "middle") => svg("text", { x, y, "text-anchor": anchor }, text);

/**
 * @param {string} name
 * @param {number} height
 * @param {Element[]} marks
 * @param {Node | string} caption
 * @param {HTMLTableElement} figures
 */
function chart(name, height, marks, caption, figures) {
  const frame = { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": name };
  return make(
    "div",
    { class: "plot" },
    make("figure", {}, svg("svg", frame, ...marks), make("figcaption", {}, caption)),
    make("details", {}, make("summary", {}, tr("The figures")), figures),
  );
}

/** @param {Progress} progress */
export function progressChart({ points, rules_of_thumb: rulesOfThumb }) {
  const [top, base, margin] = [20, 130, 8];
  const dates = new Intl.DateTimeFormat(locale(), { dateStyle: "medium", timeZone: "UTC" });
  const most = Math.max(...[...points, ...rulesOfThumb].map(({ value }) => value)) || 1;
  const heightOf = (/** @type {number} */ value) => base - ((base - top) * value) / most;
  const across = (/** @type {string} */ look, /** @type {number} */ y, width = WIDTH) =>
    svg("line", { class: look, x1: 0, x2: width, y1: y, y2: y });
  const last = points.length - 1;
  const spots = points.map(({ value }, index) => ({
    cx: margin + ((WIDTH - 2 * margin) * index) / last,
    cy: heightOf(value),
  }));
  const span = (/** @type {ProgressPoint} */ point) =>
    dates.formatRange(point.first * DAY_MS, point.last * DAY_MS);
  const ends = [
    label(0, spots[0].cy - 9, points[0].text, "start"),
    label(WIDTH, spots[last].cy - 9, points[last].text, "end"),
    label(0, base + 18, dates.format(points[0].first * DAY_MS), "start"),
    label(WIDTH, base + 18, dates.format(points[last].last * DAY_MS), "end"),
  ];
  const marks = [
    across("perfect", base),
    ...rulesOfThumb.map(({ value }, index) => across(`thumb-${index}`, heightOf(value))),
    svg("polyline", { class: "trend", points: spots.map(({ cx, cy }) => `${cx},${cy}`).join(" ") }),
    ...spots.map((spot) => svg("circle", { class: "spot", r: 3.5, ...spot })),
    ...ends,
  ];
  const key = (/** @type {string} */ look, /** @type {string} */ text) =>
    make(
      "li",
      {},
      svg("svg", { viewBox: "0 0 24 8", "aria-hidden": "true" }, across(look, 4, 24)),
      text,
    );
  const keys = rulesOfThumb
    .map((each, index) => ({ ...each, look: `thumb-${index}` }))
    .sort((one, other) => other.value - one.value)
    .map((each) => key(each.look, tr("{rule}: {points}", { rule: each.label, points: each.text })));
  const legend = make("ul", { class: "legend" }, ...keys, key("perfect", tr("Perfect play: 0")));
  const rows = points.map((point) => [span(point), number(point.turns), point.text]);
  const figures = dataTable([tr("When"), tr("Turns"), tr("Given away")], rows);
  return chart(tr("Points given away per turn, over time"), base + 24, marks, legend, figures);
}

/** @param {DiceChart} dice */
export function diceChart({ name, bars }) {
  const base = 100;
  const pitch = WIDTH / bars.length;
  const most = Math.max(...bars.flatMap(({ seen, high }) => [seen, high]));
  const heightOf = (/** @type {number} */ count) => base - ((base - 6) * count) / most;
  const marks = bars.flatMap(({ total, seen, fair, low, high }, index) => {
    const [x, y] = [pitch * (index + 0.5), heightOf(seen)];
    return [
      svg("rect", { class: "bar", x: x - 11, width: 22, y, height: base - y, rx: 2 }),
      svg("line", { class: "range", x1: x, x2: x, y1: heightOf(low), y2: heightOf(high) }),
      svg("line", { class: "range", x1: x - 7, x2: x + 7, y1: heightOf(fair), y2: heightOf(fair) }),
      label(x, base + 15, `${total}`),
    ];
  });
  const rows = bars.map((bar) => [
    `${bar.total}`,
    `${bar.seen}`,
    bar.fair_text,
    tr("{low} to {high}", { low: bar.low, high: bar.high }),
  ]);
  const figures = dataTable([tr("Total"), tr("Rolled"), tr("Fair dice"), tr("Usual range")], rows);
  return chart(
    name,
    base + 20,
    marks,
    tr("Bars are the rolls, and crosses are fair dice."),
    figures,
  );
}
