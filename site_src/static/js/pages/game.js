// The game page, as far as its first roll needs it. The rest comes in game-details.js at once, and
// in game-panels.js and game-rooms.js when it is wanted. Each of those imports the one before it,
// so that the bundler makes one chunk of each.

/** @import {StartChoice, View} from "../engine/shapes.js" */
/** @import {Table} from "../table/table.js" */
import { openDay } from "../day/opening.js";
import { engine } from "../engine/client.js";
import { showEngineStatus } from "../engine/status.js";
import { preferences } from "../store/preferences.js";
import { load } from "../store/storage.js";
import { Computer } from "../table/computer.js";
import { focusMainButton, listenToControls } from "../table/controls.js";
import { summarise, tableOnDevice } from "../table/device.js";
import { drawGame, listenToSwitches } from "../table/display.js";
import { diceAreFlying, landOnTaps } from "../table/flight.js";
import { newMatch } from "../table/local-table.js";
import { countTip, lastSaid } from "../table/status.js";
import { waitingTable } from "../table/table.js";
import { Taps } from "../table/taps.js";
import { asksFor, challengeInAddress, isRoomLink, ownQuery } from "../ui/address.js";
import { baked } from "../ui/baked-data.js";
import { anyDialogOpen, ask } from "../ui/dialogs.js";
import { byId, make, onButton } from "../ui/dom.js";
import { guardAgainstDoubleTaps } from "../ui/guard.js";
import { tr } from "../ui/language.js";
import { attempt, clearNotice } from "../ui/notices.js";

const game = byId("game");
const firstMatch = () => ({ record: { ...baked.record, ...newMatch() }, view: baked.start });
const local = tableOnDevice("match", firstMatch, update, {
  rematch() {
    // A return match has the help off, but the match after it is the player's own.
    const reply = load("reply");
    local.start(reply?.match === local.matchId ? reply?.again : undefined);
  },
});
export const taps = new Taps(local, () => Boolean(preferences.odds), update);
const computer = new Computer(taps, () => anyDialogOpen() || diceAreFlying(), lastSaid);
/** @type {{draw: (view: View) => void, react: () => void} | null} */
let details = null;

/** Drawing writes nothing. Whatever else a change sets off comes after it. */
export function update() {
  taps.forgetEarlierMoment();
  drawGame(taps, computer, details?.draw ?? null);
  countTip(taps.table.rolls);
  details?.react();
  computer.plan();
  taps.runQueued();
}

/**
 * @param {"room" | "day" | "challenge"} place
 * @returns {(table: Table | null) => void} Null leaves it, for the match on this device.
 */
const seatAt = (place) => (table) => {
  if (!table && !(place in game.dataset)) return;
  for (const each of ["room", "day", "challenge"]) {
    game.toggleAttribute(`data-${each}`, table !== null && place === each);
  }
  taps.table = table ?? local;
  update();
};

export const host = {
  local,
  /**
   * Never throws a match away unasked.
   * @param {StartChoice} choice
   */
  async startMatch(choice, question = tr("Give up this match and start a new one?")) {
    if (local.underWay && !(await ask(question, tr("Start a new game")))) return false;
    clearNotice("link");
    local.start(choice);
    return true;
  },
  showMatch() {
    if (asksFor(["day"]) || "challenge" in game.dataset) goTo("./");
    focusMainButton();
    byId("box").scrollIntoView({ block: "nearest" });
  },
  /** @param {"backup" | "install" | "paste"} [purpose] */
  openHistory: (purpose) => attempt(async () => (await withPanels()).openHistory(host, purpose)),
  online: document.getElementById("play-online") ? () => attempt(() => enterRoom("create")) : null,
};

async function loadDetails() {
  const { href } = new URL("game-details.css", import.meta.url);
  const link = document.head.appendChild(make("link", { rel: "stylesheet", href }));
  const styled = new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => reject(new TypeError("Failed to fetch the styles"));
  });
  const [module] = await Promise.all([import("./game-details.js"), styled]);
  details = module.start();
  update();
  return module;
}

const withDetails = loadDetails();
export const withRooms = () => withDetails.then(() => import("./game-rooms.js"));
const withPanels = () => withDetails.then(() => import("./game-panels.js"));

/**
 * The match on this device is put away at once, so that it cannot be played by mistake.
 * @param {"create" | "join"} way
 */
async function enterRoom(way) {
  const [lobby, seat] = [byId("lobby"), seatAt("room")];
  const putBack = () => {
    lobby.hidden = true;
    delete game.dataset.lobby;
    seat(null);
  };
  if (!("room" in game.dataset)) {
    lobby.replaceChildren(tr("Opening the room…"));
    lobby.hidden = false;
    game.dataset.lobby = "";
  }
  seat(waitingTable);
  const loading = withDetails.then(({ whenSummarised }) => whenSummarised()).then(withRooms);
  loading.catch(putBack);
  const rooms = await loading;
  // Back may have been pressed during the download.
  if (way === "join" && !isRoomLink()) putBack();
  else await rooms[way](seat);
}

function followDayLink() {
  if (!asksFor(["day"]) || isRoomLink()) return seatAt("day")(null);
  if (!("day" in game.dataset)) seatAt("day")(waitingTable);
  attempt(() => openDay(ownQuery(), seatAt("day")));
}

let challengeOpened = /** @type {string | undefined} */ (undefined);

/** Closing a panel goes back in the browser's history too, and must not open it again. */
function followChallengeLink() {
  const [text, seat] = [challengeInAddress(), seatAt("challenge")];
  if (text === challengeOpened && "challenge" in game.dataset) return;
  challengeOpened = text;
  clearNotice("challenge");
  if (text === undefined) return seat(null);
  seat(waitingTable);
  attempt(async () => (await withDetails).openChallenge(host, seat));
}

function followFragment() {
  followChallengeLink();
  const [, packed] = location.hash.match(/^#review=?(.*)/) ?? [];
  if (packed !== undefined) attempt(async () => (await withPanels()).openShared(packed));
  if (isRoomLink()) attempt(() => enterRoom("join"));
}

/** A link such as `?tiles=12` gives everybody the same game, and leaves the house rules alone. */
async function followRulesLink() {
  if (location.hash === "#pad") {
    const query = ownQuery();
    history.replaceState(history.state, "", location.pathname);
    return (await withDetails).keepScoreFor(host, query);
  }
  const seats = [{ name: "", kind: "person" }];
  /** @type {StartChoice} */
  const choice = { way: "link", rules: ownQuery(), rounds: null, seats, dice: "site" };
  const question = tr("This link starts a new game. Give up the match that you are in?");
  const started = await host.startMatch(choice, question);
  // Without the query, a reload goes on with the match.
  history.replaceState(history.state, "", location.pathname + location.hash);
  game.focus({ preventScroll: true });
  // A link that can't be played is reported by the table.
  const summary = started ? await summarise(choice).catch(() => null) : null;
  if (!summary?.for_several || local.underWay) return;
  await (await withDetails).askWhoIsPlaying(host, choice.rules);
}

/** @param {string} address Going there in place saves starting the engine again. */
function goTo(address) {
  history.pushState(null, "", address);
  followChallengeLink();
  followDayLink();
}

/** @type {Record<string, () => Promise<unknown>>} */
const openers = {
  "new-game": async () => (await withDetails).openChooser(host),
  challenge: async () => (await withDetails).sendChallenge(taps),
  "add-name": async () => (await withDetails).addName(),
  share: async () => (await withDetails).share(),
  "open-choices": async () => (await withPanels()).openChoices(host),
  "open-players": async () => (await withPanels()).openPlayers(host),
  "open-review": async () =>
    (await withPanels()).openReview(taps.table.settled?.() ?? taps.table.record),
  verdict: async () => (await withPanels()).openRetry(taps.table.settled?.() ?? taps.table.record),
  "open-history": async () => (await withPanels()).openHistory(host),
};
for (const [id, open] of Object.entries(openers)) {
  onButton(byId(id), () => attempt(open));
}
for (const link of game.querySelectorAll("a[data-in-place]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    goTo(link.getAttribute("href") ?? "");
    game.focus({ preventScroll: true });
    byId("box").scrollIntoView({ block: "nearest" });
  });
}
if (host.online) byId("play-online").addEventListener("click", host.online);
document.addEventListener("close", update, { capture: true });
addEventListener("popstate", followChallengeLink);
addEventListener("popstate", followDayLink);
addEventListener("hashchange", followFragment);

guardAgainstDoubleTaps();
landOnTaps(update);
listenToControls(taps, computer);
listenToSwitches(taps, update);
// A long title, or another language's links, can give the masthead a second line.
new ResizeObserver(([{ contentRect }]) =>
  game.style.setProperty("--measured", `${contentRect.height}px`),
).observe(byId("masthead"));
showEngineStatus(game);
engine.addEventListener("change", () => {
  if (engine.state !== "loading") update();
});
attempt(() => withDetails);
engine.start();
local.checkWithEngine();
update();

const ruleFields = [...new URLSearchParams(baked.defaults).keys(), "v"];
if (!asksFor(["day"]) && asksFor(ruleFields)) attempt(followRulesLink);
followDayLink();
followFragment();
// What the address asks for is now known, so the box can be shown. See read-address.js.
document.documentElement.removeAttribute("data-link");
if (!location.hash) game.focus({ preventScroll: true });
