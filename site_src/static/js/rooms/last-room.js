// Remembers the room in which this browser has a seat, and offers the way back to it.
import { parse, read, write } from "../store/storage.js";
import { tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { WAY_BACK_SECONDS } from "./lifetimes.js";

/** @returns {{link?: string, used?: number}} */
export const lastRoom = () => parse(read("last-room")) ?? {};

/** @param {string} link */
export const rememberRoom = (link) =>
  write("last-room", JSON.stringify({ version: 1, link, used: Date.now() }));

/** @param {string | undefined} link */
export function forgetRoom(link) {
  if (lastRoom().link === link) write("last-room", null);
  clearNotice("way-back");
}

/** Protocols 1 to 3 are no longer played. */
export const lastOlderRoom = () => lastRoom().link?.match(/^[123]\..*/)?.[0];

export function offerWayBack() {
  if (lastOlderRoom()) return;
  const { link, used = 0 } = lastRoom();
  const isRecent = Date.now() - used < WAY_BACK_SECONDS * 1000;
  if (!isRecent) return forgetRoom(link);
  if (location.hash.startsWith("#room")) return;
  notify("way-back", tr("You still have a seat in an online room."), {
    [tr("Back to the room")]: () => (location.hash = `room=${link}`),
    [tr("Forget it")]: () => forgetRoom(link),
  });
}
