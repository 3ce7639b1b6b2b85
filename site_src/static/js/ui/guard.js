// Any control that arrives under a finger ignores the second half of a double tap.
export const DOUBLE_TAP_MS = 400;
/** How far the second tap may stray, in pixels. */
const STRAY = [-16, 0, 16];

/** @type {{x: number, y: number, until: number, before: Element[]}} */
let tap = { x: 0, y: 0, until: 0, before: [] };

/** @param {{x: number, y: number}} point */
const controlsAround = ({ x, y }) =>
  STRAY.flatMap((across) =>
    STRAY.flatMap(
      (down) =>
        document
          .elementFromPoint(x + across, y + down)
          ?.closest("button, a, label, summary, select, input") ?? [],
    ),
  );

/**
 * For a control that stays where it is, but now means something else.
 * @param {Element} control
 * @param {number} wait In milliseconds. By default, until a second tap would no longer be a double.
 */
export function hold(control, wait = tap.until - performance.now()) {
  if (wait <= 0) return;
  control.setAttribute("data-settling", "");
  setTimeout(() => control.removeAttribute("data-settling"), wait);
}

function holdArrivals() {
  if (performance.now() >= tap.until) return;
  const arrived = controlsAround(tap).filter(
    (control) => !tap.before.includes(control) && !control.hasAttribute("data-settling"),
  );
  for (const control of arrived) hold(control);
  // A held control lets the tap through to whatever it covers.
  if (arrived.length) holdArrivals();
}

export function guardAgainstDoubleTaps() {
  addEventListener(
    "click",
    ({ detail, clientX: x, clientY: y }) => {
      const until = performance.now() + DOUBLE_TAP_MS;
      // A click that came from the keyboard has a `detail` of 0.
      if (detail > 0) tap = { x, y, until, before: controlsAround({ x, y }) };
    },
    true,
  );
  const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "open"] };
  new MutationObserver(holdArrivals).observe(document.body, changes);
}
