// Reads keys by what is printed on them, or failing that by where they are, so any layout works.
const TOP_ROW = [..."1234567890-="];
const TOP_ROW_CODES = [...TOP_ROW.slice(0, 10).map((digit) => `Digit${digit}`), "Minus", "Equal"];

/**
 * @param {Pick<KeyboardEvent, "key" | "code">} event
 * @returns {number} 1 to 12, or 0 for any other key.
 */
export function digitOf({ key, code }) {
  const byPrint = TOP_ROW.indexOf(key) + 1;
  const byPlace = TOP_ROW_CODES.indexOf(code) + 1;
  // A digit means itself. But "-" is where 6 should be on a French keyboard, so its place wins.
  if (/^\d$/.test(key) || byPlace === 0) return byPrint;
  return byPlace;
}

/** @param {Pick<KeyboardEvent, "key" | "code">} event */
export function letterOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  return code.startsWith("Key") ? code.slice("Key".length).toLowerCase() : "";
}
