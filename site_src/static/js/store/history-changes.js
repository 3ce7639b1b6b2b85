// Tells every tab of this site, including this one, that History has changed.
import { namespace } from "../ui/site.js";

/** @typedef {"filed" | "imported" | "cleared"} Change */

const CHANNEL = `${namespace}history`;

/** @param {Change} change */
export function announce(change) {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(change);
  channel.close();
}

/** @param {(change: Change) => void} onChange Called once the change is stored. */
export function onHistoryChange(onChange) {
  new BroadcastChannel(CHANNEL).addEventListener("message", ({ data }) => onChange(data));
}
