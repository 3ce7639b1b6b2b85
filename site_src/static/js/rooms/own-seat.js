// Who this device's player is in a room.
/** @import {RoomIntent, StoredSeat} from "../engine/shapes.js" */
/** @import {RoomTable} from "./room-table.js" */
import { guest, seatsAsKnown } from "../setup/seats.js";
import { knownPeople, lineUp, remember } from "../store/summary.js";
import { identityNow } from "../ui/people.js";

/** Whoever last played online here. */
export function lastOnlineSeat() {
  return seatsAsKnown(lineUp("online")?.seats ?? [guest()])[0];
}

/** @param {StoredSeat} seat */
export function rememberOnlineSeat(seat) {
  remember({ "line-up|online": { seats: [seat], answers: {} } });
}

/**
 * @param {"create" | "sit" | "identify"} action
 * @param {StoredSeat} seat
 * @returns {RoomIntent}
 */
export const introduction = (action, seat) => ({
  do: action,
  name: seat.name,
  person: seat.id ?? "",
});

/**
 * Tells the room if its player has been renamed or merged on this device.
 * @param {RoomTable} table
 */
export function passOnRename(table) {
  const { room, person } = table;
  if (!person || !room?.seated) return;
  const name = knownPeople()[identityNow(knownPeople(), person)]?.name;
  if (name && name !== room.name) table.intend({ do: "rename", name });
}
