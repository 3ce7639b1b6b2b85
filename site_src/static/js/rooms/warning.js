// Tells a player that the others are waiting: on top of whatever is open, and in the tab's title.
/** @import {RoomView} from "../engine/shapes.js" */
import { button, byId, make } from "../ui/dom.js";
import { tr } from "../ui/language.js";

const usualTitle = document.title;
const banner = make("div", { id: "room-warning", role: "alert" });

/** A modal panel covers the page, so the banner goes inside it. */
function keepOnTop() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? byId("game");
  if (banner.hasChildNodes() && banner.parentNode !== top) top.append(banner);
}
new MutationObserver(keepOnTop).observe(document.body, {
  subtree: true,
  attributeFilter: ["open"],
});

/**
 * @param {RoomView | null} room
 * @param {() => unknown} stay
 */
export function drawWarning(room, stay = () => {}) {
  const title = room?.title ? `${room.title} · ${usualTitle}` : usualTitle;
  if (document.title !== title) document.title = title;
  const warning = room?.warning ?? "";
  if (warning === (banner.firstChild?.textContent ?? "")) return;
  if (banner.contains(document.activeElement)) byId("game").focus({ preventScroll: true });
  banner.remove();
  banner.replaceChildren();
  if (!warning) return;
  banner.append(make("p", {}, warning), button(tr("I’m still here"), stay));
  keepOnTop();
}
