// Solo scores, kept where the result card can read them at once: the lowest for each game, which
// is a copy from History, and the last few.
/** @import {PersonalScore} from "../engine/shapes.js" */
import { parse, read, write } from "./storage.js";

/** @typedef {PersonalScore & {id: string}} RecentScore */

const MOST_RECENT_SCORES = 30;

/** @returns {Record<string, number>} By the game's key. */
export const bestScores = () => ({ ...parse(read("bests")) });

/** @returns {RecentScore[]} Of every game, oldest first. */
export function recentScores() {
  const stored = parse(read("recent"));
  return Array.isArray(stored) ? stored.filter((each) => Number.isInteger(each?.score)) : [];
}

/**
 * The recent scores of a game that History no longer holds are forgotten too.
 * @param {Record<string, number>} bests
 */
export function replaceBests(bests) {
  write("bests", JSON.stringify(bests));
  const kept = recentScores().filter(({ key }) => key in bests);
  write("recent", kept.length ? JSON.stringify(kept) : null);
}

/**
 * A match that is noted again, after a correction, replaces its own recent score.
 * @param {RecentScore} latest
 * @returns {boolean} Whether it beats an earlier score, or is a shut box at the first attempt.
 */
export function noteScore(latest) {
  const { key, score } = latest;
  const bests = bestScores();
  const isFirst = !(key in bests);
  if (isFirst || score < bests[key]) replaceBests({ ...bests, [key]: score });
  const others = recentScores().filter(({ id }) => id !== latest.id);
  write("recent", JSON.stringify([...others, latest].slice(-MOST_RECENT_SCORES)));
  return isFirst ? score === 0 : score < bests[key];
}
