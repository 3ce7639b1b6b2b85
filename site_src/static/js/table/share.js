// The Share button on a finished match.
/** @import {Taps} from "./taps.js" */
import { byId } from "../ui/dom.js";
import { shareText, sharingLine } from "../ui/hand-over.js";
import { tr } from "../ui/language.js";
import { config, home } from "../ui/site.js";

/**
 * @param {Taps} taps
 * @param {string} streak
 */
export async function shareResult(taps, streak) {
  const { view } = taps.table;
  if (!view?.result) return;
  const text = [
    `${config.title} · ${view.name}`,
    view.result.share,
    view.entry === "day" && streak,
    `${home}?${view.result.link}`,
  ]
    .filter(Boolean)
    .join("\n");
  byId("afterword").replaceChildren(sharingLine(tr("Your result"), text));
  taps.say(await shareText(text));
}
