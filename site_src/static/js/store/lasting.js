// Asks the browser not to clear the player's history, and warns where it will do so anyway.
import { tr } from "../ui/language.js";
import { notify } from "../ui/notices.js";
import { read, write } from "./storage.js";

/**
 * After this many matches. Firefox shows the player a prompt, so the question is asked seldom.
 * Chrome answers by itself, and says yes only once a site is well used, so it is asked again.
 */
const ASK_AT = [1, 10, 100];
/** By then there is a history to lose. */
const WARN_AT = 3;

/** Call it after each match that is filed in History. It never fails. */
export async function askToKeep() {
  const filed = (Number(read("filed")) || 0) + 1;
  // Without a count it would ask after every match.
  if (!write("filed", String(filed))) return;
  if (filed === WARN_AT && keepingNote()) notify("lasting", keepingNote());
  if (ASK_AT.includes(filed)) await navigator.storage?.persist?.().catch(() => false);
}

/** How to keep a history from Safari's weekly clear-out, or "" where there is none. */
export function keepingNote() {
  const { userAgent, maxTouchPoints } = navigator;
  // Every browser on an iPhone or iPad is Safari inside, and an iPad says that it is a Mac.
  const safari = /iPhone|iPad|Macintosh/.test(userAgent) && !/(Chrome|Firefox)\//.test(userAgent);
  if (!safari || isInstalled()) return "";
  const hasHomeScreen = /iPhone|iPad/.test(userAgent) || maxTouchPoints > 1;
  return hasHomeScreen
    ? tr(
        "Safari may clear your history if you stay away for seven days. To keep it, export it from History, add this site to your Home Screen, and import it there.",
      )
    : tr(
        "Safari may clear your history if you stay away for seven days. To keep it, export it from History, add this site to your Dock, and import it there.",
      );
}

/** On an iPhone's Home Screen the media query can be false (WebKit bug 264218). */
export const isInstalled = () =>
  matchMedia("(display-mode: standalone)").matches ||
  ("standalone" in navigator && navigator.standalone === true);
