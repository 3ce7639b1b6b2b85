// The first round of a day's box or a challenge, which is played without Python.
import { baked } from "../ui/baked-data.js";
import { sha256 } from "../ui/random.js";

/**
 * The same dice as shutbox/game/given_dice.py gives. The engine replaces whatever is thrown with
 * its own, and 0 is a die not known here. Over plain http there is no hash, so each roll waits.
 * @param {string} seed
 * @param {number[][]} known
 * @returns {Promise<(count: number, rollsSoFar: number) => number[]>}
 */
export async function givenDice(seed, known = []) {
  const length = isSecureContext ? baked.calendar.most_rolls : 0;
  const rolls = await Promise.all(
    Array.from({ length }, async (_, index) => {
      const digest = await sha256(`${seed}|1|${index + 1}`);
      const pair = digest.reduce((remainder, byte) => (remainder * 256 + byte) % 36, 0);
      return Object.assign([Math.floor(pair / 6) + 1, (pair % 6) + 1], known[index]);
    }),
  );
  return (count, rollsSoFar) => (rolls[rollsSoFar] ?? [0, 0]).slice(0, count);
}
