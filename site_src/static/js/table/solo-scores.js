// Solo scores: the record's, and then those of games that have not reached it yet.
/** @import {PersonalScore} from "../engine/shapes.js" */
import { waitingMatches } from "../store/outbox.js";
import { onRecordChange, summary } from "../store/summary.js";

/** @type {Map<string, PersonalScore>} By match. */
export const unrecorded = new Map();

onRecordChange(() => {
  if (!waitingMatches().length) unrecorded.clear();
});

/** The lowest for each game, and the last few of all games, oldest first. */
export function soloScores() {
  const [bests, recent] = [{ ...summary().bests }, [...summary().recent]];
  for (const [id, { key, score }] of unrecorded) {
    if (recent.some((each) => each.id === id)) continue;
    recent.push({ id, key, score, is_best: key in bests ? score < bests[key] : score === 0 });
    bests[key] = Math.min(score, bests[key] ?? score);
  }
  return { bests, recent };
}
