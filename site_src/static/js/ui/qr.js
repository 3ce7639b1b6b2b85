// Draws a link as a QR code.

import { encode } from "uqr";
import { svg } from "./svg.js";

/**
 * @param {string} link
 * @param {string} label What a screen reader calls the picture.
 */
export function qrCode(link, label) {
  const { size, data } = encode(link, { border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return svg(
    "svg",
    { class: "qr-code", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label },
    svg("path", { d: squares.join(""), "shape-rendering": "crispEdges" }),
  );
}
