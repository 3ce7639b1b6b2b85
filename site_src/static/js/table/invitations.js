// After a few solo games, one invitation to the day's box, and later one to install the site.
import { recentScores } from "../store/bests.js";
import { savedDays, summary } from "../store/days.js";
import { noteTold, timesTold } from "../store/told.js";
import { button, byId, make } from "../ui/dom.js";
import { tr } from "../ui/language.js";

const GAMES_BEFORE = { day: 3, install: 6 };

/** @type {(Event & {prompt?: () => unknown}) | undefined} Only Chromium makes this offer. */
let installOffer;
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installOffer = event;
});

/** Call it as a solo game ends. The invitation goes with that game's result. */
export function inviteOnce() {
  const games = recentScores().length;
  const isDue = (/** @type {"day" | "install"} */ topic) =>
    games >= GAMES_BEFORE[topic] && timesTold(topic) === 0;
  const knowsTheDaysBox = summary().finished.length > 0 || savedDays().length > 0;
  // Only an iPhone or iPad has `standalone`, and it is false until the site is on the Home Screen.
  const canAddToHomeScreen = "standalone" in navigator && !navigator.standalone;

  if (isDue("day") && !knowsTheDaysBox) {
    const play = button(tr("Try it"), () => byId("today").click());
    invite("day", tr("There is a new box every day, with the same dice for everyone."), play);
  } else if (isDue("install") && installOffer) {
    const install = button(tr("Install"), () => {
      installOffer?.prompt?.();
      byId("afterword").replaceChildren();
    });
    invite("install", tr("Keep the box on your home screen. It plays with no signal."), install);
  } else if (isDue("install") && canAddToHomeScreen && navigator.maxTouchPoints > 0) {
    invite(
      "install",
      tr("To keep the box, choose “Add to Home Screen” in your browser’s Share menu."),
    );
  }
}

/**
 * @param {"day" | "install"} topic
 * @param {string} text
 * @param {HTMLElement[]} buttons
 */
function invite(topic, text, ...buttons) {
  noteTold(topic);
  const invitation = make("div", { class: "invite" }, make("p", {}, text), ...buttons);
  byId("afterword").replaceChildren(invitation);
}
