// A link such as `?tiles=12`. It gives everybody the same game, whatever this device played last,
// and leaves the house rules alone.
/** @import {StartChoice} from "../engine/shapes.js" */
/** @import {Host} from "./host.js" */
import { summarise } from "../table/device.js";
import { tr } from "../ui/language.js";
import { attempt } from "../ui/notices.js";

const QUESTION = tr("This link starts a new game. Give up the match that you are in?");

/**
 * @param {Host} host
 * @param {string} query
 */
export async function followRulesLink(host, query) {
  const seats = [{ name: "", kind: "person" }];
  /** @type {StartChoice} */
  const choice = { way: "link", rules: query, rounds: null, seats, dice: "site" };
  const started = await host.startMatch(choice, QUESTION);
  // Without the query, a reload goes on with the match.
  history.replaceState(history.state, "", location.pathname + location.hash);
  if (!started) return;
  // A link that can't be played is reported by the table.
  const summary = await summarise(choice).catch(() => null);
  if (summary?.for_several && !host.local.underWay) {
    attempt(async () => (await import("./chooser.js")).askWhoIsPlaying(host, query));
  }
}
