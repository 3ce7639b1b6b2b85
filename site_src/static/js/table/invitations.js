// What is suggested, rarely, as a match ends: another box, the day's box, installing, and a backup.
/** @import {Host} from "../setup/host.js" */
import { keys, load, store } from "../store/storage.js";
import { summary } from "../store/summary.js";
import { noteTold, timesTold } from "../store/told.js";
import { button, byId, make } from "../ui/dom.js";
import { installingStartsEmpty } from "../ui/installing.js";
import { tr } from "../ui/language.js";
import { soloScores } from "./solo-scores.js";

const GAMES_BEFORE = { day: 3, install: 6 };
/** Firefox puts the question to the player. Chrome says yes only once a site is well used. */
const GAMES_BEFORE_ASKING_TO_PERSIST = [1, 10, 100];
const WORTH_A_BACKUP = { streak: 7, shared_matches: 15 };
const BETWEEN_BACKUPS_MS = 30 * 86_400_000;

/** @type {(Event & {prompt?: () => unknown}) | undefined} Only Chromium makes this offer. */
let installOffer;
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installOffer = event;
});

const gamesPlayed = () => Math.max(summary().matches + 1, soloScores().recent.length);

export function askToKeepHistory() {
  const isDue = gamesPlayed() >= GAMES_BEFORE_ASKING_TO_PERSIST[timesTold("persist")];
  if (isDue && noteTold("persist")) navigator.storage?.persist?.().catch(() => {});
}

/**
 * @param {Host} host
 * @param {import("../engine/shapes.js").Result} result
 */
export function inviteOnce(host, { personal, next_box }) {
  const { shared_matches, days } = summary();
  const games = gamesPlayed();
  const isDue = (/** @type {"day" | "install"} */ topic) =>
    games >= GAMES_BEFORE[topic] && timesTold(topic) === 0;
  const knowsTheDaysBox = Object.keys(days.marks).length > 0 || keys("day:").length > 0;
  const hasMuchToLose =
    days.streak >= WORTH_A_BACKUP.streak || shared_matches >= WORTH_A_BACKUP.shared_matches;

  const isNewBest = soloScores().recent.some(
    (each) => each.id === host.local.matchId && each.is_best,
  );

  if (next_box && isNewBest) {
    const { seats, dice } = host.local.record.setup;
    const choice = { rules: next_box.query, rounds: null, seats, dice };
    invite(next_box.text, tr("Try it"), () =>
      host.startMatch({ way: "rule-choices", ...choice }).then(host.showMatch),
    );
  } else if (isDue("day") && personal && !knowsTheDaysBox) {
    noteTold("day");
    invite(tr("There is a new box every day, with the same dice for everyone."), tr("Try it"), () =>
      byId("today").click(),
    );
  } else if (isDue("install") && (installOffer || installingStartsEmpty())) {
    noteTold("install");
    const text = tr("Keep the box on your home screen. It plays with no signal.");
    invite(text, tr("Install"), () =>
      installOffer ? installOffer.prompt?.() : host.openHistory("install"),
    );
  } else if (hasMuchToLose && Math.abs(Date.now() - load("backed-up")) > BETWEEN_BACKUPS_MS) {
    store("backed-up", Date.now());
    const text = tr("That is quite a record, and it lives only in this browser.");
    invite(text, tr("Keep a copy"), () => host.openHistory("backup"));
  }
}

/**
 * @param {string} text
 * @param {string} label
 * @param {() => unknown} accept
 */
function invite(text, label, accept) {
  const onTap = () => {
    byId("afterword").replaceChildren();
    accept();
  };
  const invitation = make("div", { class: "invite" }, make("p", {}, text), button(label, onTap));
  byId("afterword").replaceChildren(invitation);
}
