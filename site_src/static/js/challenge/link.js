// Reads as much of a link as its first turn needs. shutbox/formats/challenge.py has the last word.
import { hex, sha256 } from "../ui/random.js";

const hashOf = async (/** @type {string} */ text) => hex(await sha256(text)).slice(0, 24);

/**
 * @param {string} text
 * @returns Null unless it is just as this site writes a new challenge.
 */
export async function quickRead(text) {
  const [, body, header, play, check] = text.match(/^(1\.([\w-]+)\.([1-6][\w-]*))\.(\w{8})$/) ?? [];
  if (!body || !isSecureContext || !(await hashOf(body)).startsWith(check)) return null;
  const bytes = atob(header.replaceAll("-", "+").replaceAll("_", "/"));
  const words = new TextDecoder().decode(Uint8Array.from(bytes, (each) => each.charCodeAt(0)));
  const [query, name = ""] = words.split("\n");
  const id = `challenge-${await hashOf(`${query}|${play}`)}`;
  return { id, query, name, play, answered: null, news: "" };
}

/** @param {string} play */
export const firstRolls = (play) =>
  (play.split("-")[0].match(/[1-6]{1,2}/g) ?? []).map((dice) => [...dice].map(Number));
