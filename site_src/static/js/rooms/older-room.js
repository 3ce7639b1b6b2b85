// A room that an older version stored can't be played, but History may lack some of its matches.
/** @import {RoomLink} from "../engine/shapes.js" */
import { engine } from "../engine/client.js";
import { post } from "../store/outbox.js";
import { load, write } from "../store/storage.js";
import { forgetRoom } from "./last-room.js";
import { fromHex, roomSeal } from "./seal.js";

/** @param {RoomLink} link Its secret is the only key to what was stored. */
export async function fileOlderRoom({ secret, host, text }) {
  const seal = await roomSeal(secret, host);
  const { identity, person = "", envelopes } = load(`room:${seal.name}`) ?? {};
  if (identity && Array.isArray(envelopes)) {
    const messages = await Promise.all(envelopes.map((each) => seal.open(fromHex(each))));
    const texts = messages
      .filter((each) => each !== null)
      .map(({ author, text }) => /** @type {[string, string]} */ ([author, text]));
    const matches = await engine.call("room.older_matches", {
      host,
      reader: identity.id,
      person,
      texts,
    });
    if (!post({ matches })) return;
    write(`room:${seal.name}`, null);
  }
  forgetRoom(text);
}

/** @param {string} link */
export const fileLastRoom = async (link) =>
  fileOlderRoom(await engine.call("room.read_link", { link }));
