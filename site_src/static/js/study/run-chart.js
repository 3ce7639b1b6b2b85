// The experiment's chart: the share of shut boxes after each turn, closing in on the exact chance.
import { number, tr } from "../ui/language.js";
import { svg } from "../ui/svg.js";

const MOST_POINTS = 500;
const GRID_STEPS = 5;
/** The shares that the top of the chart can stand for. */
const TOPS = [0.1, 0.25, 0.5, 1];

/** @param {number} share */
export const showShare = (share) => tr("{number}%", { number: Math.round(100 * share) });

/**
 * @param {Element} chart
 * @param {{shutCounts: number[], turns: number, exact: number}} run
 *   `shutCounts` has the boxes shut so far, after each turn. `turns` includes those still to come.
 */
export function drawRun(chart, { shutCounts, turns, exact }) {
  const shares = shutCounts.map((shut, index) => shut / (index + 1));
  const top = topFor(shares, turns, exact);
  const heightOf = (/** @type {number} */ share) => 100 * (1 - share / top);

  chart.replaceChildren();
  for (let step = 0; step <= GRID_STEPS; step++) {
    const share = (top * step) / GRID_STEPS;
    const y = `${heightOf(share)}%`;
    chart.append(
      svg("line", { x2: "100%", y1: y, y2: y }),
      svg("text", { y, dx: "-0.4em", dy: "0.35em", "text-anchor": "end" }, showShare(share)),
    );
  }

  const stride = Math.ceil(shares.length / MOST_POINTS);
  const points = shares.flatMap((share, index) => {
    const drawn = (shares.length - 1 - index) % stride === 0;
    return drawn ? [`${(100 * (index + 1)) / turns},${heightOf(share)}`] : [];
  });
  const y = `${heightOf(exact)}%`;
  const below = { y: "100%", dy: "1.4em" };
  chart.append(
    svg("line", { class: "exact", x2: "100%", y1: y, y2: y }),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("polyline", { points: points.join(" ") }),
    ),
    svg("text", below, number(0)),
    svg("text", { ...below, x: "50%", "text-anchor": "middle" }, number(turns / 2)),
    svg("text", { ...below, x: "100%", "text-anchor": "end" }, number(turns)),
  );
}

/**
 * The first tenth of a run may go off the top. A first turn that shuts the box is a share of 100%,
 * and making room for that would flatten all the rest.
 * @param {number[]} shares
 * @param {number} turns
 * @param {number} exact
 */
function topFor(shares, turns, exact) {
  const settled = shares.slice(Math.floor(turns / 10));
  const highest = settled.reduce((a, b) => Math.max(a, b), 2 * exact);
  return TOPS.find((top) => top >= highest) ?? 1;
}
