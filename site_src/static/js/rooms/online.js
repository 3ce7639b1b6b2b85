// Going into a room and coming out again. Nothing here loads until somebody asks to play online.
/** @import {RoomLink, RoomView} from "../engine/shapes.js" */
/** @import {Table} from "../table/table.js" */
/** @import {Visitor} from "./room-card.js" */
/** @import {Keys} from "./seal.js" */
import { engine } from "../engine/client.js";
import { houseRules, onPeopleChange } from "../store/summary.js";
import { focusMainButton } from "../table/controls.js";
import { waitingTable } from "../table/table.js";
import { anyDialogOpen } from "../ui/dialogs.js";
import { byId, reasonOf } from "../ui/dom.js";
import { sentences, tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { randomHex } from "../ui/random.js";
import { config, root } from "../ui/site.js";
import { forgetRoom, lastRoom, offerWayBack, rememberRoom } from "./last-room.js";
import { fileOlderRoom } from "./older-room.js";
import { introduction, passOnRename } from "./own-seat.js";
import { RoomCard } from "./room-card.js";
import { RoomTable } from "./room-table.js";
import { newKeys, roomSeal } from "./seal.js";

/** @typedef {(table: Table | null) => void} SeatAt Null goes back to the match on this device. */

/**
 * @typedef {object} Visit One stay in a room.
 * @property {SeatAt} seatAt
 * @property {RoomCard} card
 * @property {string} [hash] The room's address.
 * @property {RoomTable} [table]
 * @property {string} [matchShown] The id of the last match that was scrolled into view.
 */

/** @type {Visit | null} */
let visit = null;
let libraryFailures = 0;

/**
 * Makes a room under the house rules.
 * @param {SeatAt} seatAt
 */
export function create(seatAt) {
  const newLink = (/** @type {Keys} */ host) =>
    engine.call("room.new_link", { secret: randomHex(16), host: host.id });
  return enter("host", seatAt, newLink);
}

/**
 * Opens the room in the page's address.
 * @param {SeatAt} seatAt
 */
export function join(seatAt) {
  const { hash } = location;
  if (hash === visit?.hash) {
    seatAt(visit.table ?? waitingTable);
    return;
  }
  const link = hash.replace(/^#room(=|%3d)?/i, "");
  const visitor = link === lastRoom().link ? "returning" : "guest";
  return enter(visitor, seatAt, () => engine.call("room.read_link", { link }));
}

/**
 * @param {Visitor} visitor
 * @param {SeatAt} seatAt
 * @param {(keys: Keys) => Promise<RoomLink>} findLink
 */
async function enter(visitor, seatAt, findLink) {
  const creating = visitor === "host";
  closeRoom();
  clearNotice("room");
  clearNotice("way-back");
  /** @type {Visit} */
  const mine = { seatAt, card: new RoomCard(visitor, leave) };
  if (!creating) mine.hash = location.hash;
  visit = mine;
  try {
    requireWhatOnlinePlayNeeds(creating);
    const keys = await newKeys();
    const [link, mqtt] = await Promise.all([findLink(keys), library()]);
    if (link.is_older) return await offerNewRoom(link, mine);
    const seal = await roomSeal(link.secret, link.host);
    if (visit !== mine) return;
    const table = new RoomTable({ link, seal, keys, mqtt }, () => draw(mine));
    mine.table = table;
    const creation = { ...introduction("create", mine.card.seat), query: houseRules() };
    const refusal = await table.takeOver(creating ? creation : undefined);
    if (visit !== mine) return;
    if (refusal && (creating || !table.room)) {
      throw new Error(sentences(tr("The room could not be opened."), refusal));
    }
    mine.hash = `#room=${link.text}`;
    if (creating) history.pushState(null, "", mine.hash);
    mine.card.attach(table);
    passOnRename(table);
    draw(mine);
  } catch (error) {
    if (visit !== mine) return;
    returnToOwnMatch();
    notify("room", reasonOf(error));
  }
}

/**
 * @param {RoomLink} link
 * @param {Visit} mine
 */
async function offerNewRoom(link, mine) {
  await fileOlderRoom(link);
  if (visit !== mine) return;
  history.replaceState(null, "", location.pathname);
  returnToOwnMatch();
  const text = tr(
    "This room was made by an older version of the site, so it has closed. Any matches that you played in it here are in History.",
  );
  notify("room", text, {
    [tr("Make a new room")]: () => byId("play-online").click(),
    [tr("Dismiss")]: () => clearNotice("room"),
  });
}

/** @param {boolean} creating */
function requireWhatOnlinePlayNeeds(creating) {
  if (!config.relays.length) {
    throw new Error(tr("This copy of the site was built without online play."));
  }
  if (!isSecureContext) {
    throw new Error(
      tr("Online play needs a secure (https) address, because its messages are encrypted."),
    );
  }
  if (creating && !navigator.onLine) {
    throw new Error(
      tr("There is no network, and online play needs one. Your own match still works."),
    );
  }
}

async function library() {
  // A browser remembers a failed import, so a second try needs a different address.
  const retry = libraryFailures ? `?${libraryFailures}` : "";
  try {
    return await import(`${root}${config.online}/mqtt.js${retry}`);
  } catch (cause) {
    libraryFailures += 1;
    const message = tr("Online play could not be downloaded. Check your connection and try again.");
    throw new Error(message, { cause });
  }
}

/** @param {Visit} mine */
function draw(mine) {
  const { table, card, seatAt } = mine;
  if (!table?.room || !card.isAttached) return;
  const { room, link, relays } = table;
  // The offer of a way back is renewed only while a relay is there to renew the room as well.
  const isKept = relays.connected.length > 0 || lastRoom().link !== link.text;
  if (room.stage === "halted") forgetRoom(link.text);
  else if (room.seated && table.hasSeat && isKept) rememberRoom(link.text);
  card.draw();
  seatAt(table);
  showNewMatch(mine, room);
}

/**
 * A player may be far down the page, at the room's card, when their match begins.
 * @param {Visit} mine
 * @param {RoomView} room
 */
function showNewMatch(mine, { match, playing }) {
  if (!match || match.record.id === mine.matchShown || anyDialogOpen()) return;
  if (mine.matchShown && !playing) return;
  mine.matchShown = match.record.id;
  focusMainButton();
  byId("box").scrollIntoView({ block: "nearest" });
}

function closeRoom() {
  visit?.table?.close();
  visit?.card.remove();
  visit = null;
}

function returnToOwnMatch() {
  const seatAt = visit?.seatAt;
  closeRoom();
  seatAt?.(null);
  offerWayBack();
}

async function leave() {
  const mine = visit;
  if (!mine) return;
  const { table, card } = mine;
  const question = table?.room?.leaving;
  const stillApplies = (/** @type {RoomView} */ room) => room.leaving?.text === question?.text;
  if (question && !(await card.confirm(question, stillApplies))) return;
  const hadSeat = table?.hasSeat;
  const othersKnow = table ? await table.leave() : true;
  if (visit !== mine) return;
  if (hadSeat) forgetRoom(table.link.text);
  history.replaceState(null, "", location.pathname);
  returnToOwnMatch();
  byId("play-online").focus();
  if (othersKnow) return;
  notify(
    "room",
    tr(
      "You have left, but no relay could be reached, so the others were not told. They will see you as away, and can play on.",
    ),
  );
}

addEventListener("hashchange", () => {
  if (!visit?.hash || location.hash.startsWith("#room")) return;
  // A link to a heading further down the page is no way out of the room.
  if (location.hash) history.replaceState(history.state, "", visit.hash);
  else returnToOwnMatch();
});
engine.addEventListener("change", () => visit?.card.draw());
onPeopleChange(() => {
  if (visit?.table) passOnRename(visit.table);
});
document.addEventListener("visibilitychange", () => visit?.table?.relays.redial());
addEventListener("online", () => visit?.table?.relays.redial());
addEventListener("offline", () => visit?.table?.relays.redial());
// A page that is kept for Back must hold neither the seat nor a socket.
addEventListener("pagehide", () => visit?.table?.standDown());
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) visit?.table?.takeOver();
});
