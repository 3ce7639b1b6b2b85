// The History panel's frame. It opens at once, while its content's scripts and Python both load.
/** @import {Waiting} from "../store/history-waiting.js" */
import { engine } from "../engine/client.js";
import { tr } from "../ui/language.js";
import { makePanel } from "../ui/panel.js";

const panel = makePanel("history", tr("History"), "history", "calendar");

/** @param {Waiting} onTheTable */
export async function openHistory(onTheTable) {
  // Any failure comes up again, and is reported, when the content makes its own calls.
  engine.call("progress.prepare", {}).catch(() => {});
  const fill = async () => (await import("./history-content.js")).fillHistory(panel, onTheTable);
  await Promise.all([panel.open(), fill()]);
}
