// The game page: wires the table, the screen and the panels together.
/** @import {StartChoice} from "../engine/shapes.js" */
/** @import {Table} from "../table/table.js" */
import { engine } from "../engine/client.js";
import { showEngineStatus } from "../engine/status.js";
import { offerWhatIsAside } from "../store/aside.js";
import { preferences } from "../store/preferences.js";
import { Computer } from "../table/computer.js";
import { focusMainButton, listenToControls } from "../table/controls.js";
import { tableOnDevice } from "../table/device.js";
import { drawGame, listenToSwitches } from "../table/display.js";
import { diceAreFlying, landOnTaps } from "../table/flight.js";
import { newMatch } from "../table/local-table.js";
import { lastSaid } from "../table/status.js";
import { Taps } from "../table/taps.js";
import { anyDialogOpen, ask } from "../ui/dialogs.js";
import { byId } from "../ui/dom.js";
import { guardAgainstDoubleTaps } from "../ui/guard.js";
import { tr } from "../ui/language.js";
import { attempt, clearNotice } from "../ui/notices.js";
import { baked } from "../ui/baked-data.js";
import { loadStyles } from "../ui/styles.js";
import { followAddress } from "./address.js";
import { followRoomLinks, openNewRoom } from "../rooms/links.js";

const game = byId("game");
const firstMatch = () => ({ record: { ...baked.record, ...newMatch() }, view: baked.start });
const local = tableOnDevice("match", firstMatch, draw);
const taps = new Taps(local, () => preferences.odds, draw);
const computer = new Computer(taps, () => anyDialogOpen() || diceAreFlying(), lastSaid);

function draw() {
  drawGame(taps, computer, draw);
  const people = local.record.setup.seats.filter(({ kind }) => kind === "person");
  const severalHere = taps.table === local && people.length > 1;
  byId("open-players").hidden = !severalHere || local.view?.phase === "match-over";
}

/**
 * @param {"room" | "day"} place
 * @returns {(table: Table | null) => void} Null leaves it, for the match on this device.
 */
const seatAt = (place) => (table) => {
  if (!table && !(place in game.dataset)) return;
  game.toggleAttribute("data-room", table !== null && place === "room");
  game.toggleAttribute("data-day", table !== null && place === "day");
  taps.table = table ?? local;
  draw();
};

/**
 * Never throws a match away unasked.
 * @param {StartChoice} choice
 * @param {string} question
 */
async function startMatch(choice, question = tr("Give up this match and start a new one?")) {
  if (local.underWay && !(await ask(question, tr("Start a new game")))) return false;
  clearNotice("link");
  local.start(choice);
  return true;
}

/** Call it once a panel that set up a match has closed. */
function showMatch() {
  address.leaveDay();
  focusMainButton();
  byId("box").scrollIntoView({ block: "nearest" });
}

const online = () => openNewRoom(seatAt("room"));
const playOnlineButton = document.getElementById("play-online");
const host = { local, startMatch, showMatch, online: playOnlineButton ? online : null };

/** @type {Record<string, () => Promise<unknown>>} Each loads what it opens. */
const openers = {
  async "new-game"() {
    // The styles are asked for now, or they would wait for the scripts on a slow line.
    const styles = loadStyles("panels", "seats");
    const [{ openChooser }] = await Promise.all([import("../setup/chooser.js"), styles]);
    await openChooser(host);
  },
  "open-choices": async () => (await import("../setup/choices.js")).openChoices(host),
  "open-players": async () => (await import("../setup/players.js")).openPlayers(host),
  async "open-history"() {
    const records = () => local.settled().then(() => local.unfiled);
    const waiting = { records, forget: () => local.forgetUnfiled() };
    // Python gets ready while the scripts load. Any failure comes up again in the panel's calls.
    engine.call("progress.prepare", {}).catch(() => {});
    await (await import("../history/panel.js")).openHistory(waiting);
  },
  async "open-review"() {
    const { table } = taps;
    await (await import("../study/review.js")).openReview(table.settled?.() ?? table.record);
  },
  share: async () => (await import("../table/share.js")).shareResult(taps),
};
for (const [id, open] of Object.entries(openers)) {
  byId(id).addEventListener("click", () => attempt(open));
}
playOnlineButton?.addEventListener("click", online);
document.addEventListener("close", draw, { capture: true });
guardAgainstDoubleTaps();
landOnTaps(draw);
listenToControls(taps, computer);
listenToSwitches(taps, draw);
offerWhatIsAside();
// A long title, or another language's links, can give the masthead a second line.
new ResizeObserver(([{ contentRect }]) =>
  game.style.setProperty("--measured", `${contentRect.height}px`),
).observe(byId("masthead"));

showEngineStatus(game);
engine.addEventListener("change", () => {
  if (engine.state !== "loading") draw();
});
engine.start();
local.checkWithEngine();
draw();
const address = followAddress(host, seatAt("day"));
followRoomLinks(seatAt("room"));
// What the address asks for is now known, so the box can be shown. See read-address.js.
document.documentElement.removeAttribute("data-link");
if (!location.hash) game.focus({ preventScroll: true });
