// The game page's way into online play, which loads only when it is wanted.
/** @import {SeatAt} from "./online.js" */
import { read } from "../store/storage.js";
import { waitingTable } from "../table/table.js";
import { byId } from "../ui/dom.js";
import { tr } from "../ui/language.js";
import { attempt } from "../ui/notices.js";
import { loadStyles } from "../ui/styles.js";

const isRoomLink = () => location.hash.startsWith("#room");

/**
 * The match on this device is put away at once, so that it cannot be played by mistake.
 * @param {SeatAt} seatAt
 */
async function loadOnlinePlay(seatAt) {
  const lobby = byId("lobby");
  const putBack = () => {
    lobby.hidden = true;
    delete byId("game").dataset.lobby;
    seatAt(null);
  };
  if (!("room" in byId("game").dataset)) {
    lobby.replaceChildren(tr("Opening the room…"));
    lobby.hidden = false;
    byId("game").dataset.lobby = "";
  }
  seatAt(waitingTable);
  try {
    const [online] = await Promise.all([import("./online.js"), loadStyles("online")]);
    return { online, putBack };
  } catch (error) {
    putBack();
    throw error;
  }
}

/** @param {SeatAt} seatAt */
export function followRoomLinks(seatAt) {
  const follow = async () => {
    if (!isRoomLink()) return;
    const { online, putBack } = await loadOnlinePlay(seatAt);
    // Back may have been pressed during the download.
    if (isRoomLink()) await online.join(seatAt);
    else putBack();
  };
  addEventListener("hashchange", () => attempt(follow));
  attempt(follow);
  if (read("last-room")) attempt(async () => (await import("./last-room.js")).offerWayBack());
}

/** @param {SeatAt} seatAt */
export const openNewRoom = (seatAt) =>
  attempt(async () => (await loadOnlinePlay(seatAt)).online.create(seatAt));
