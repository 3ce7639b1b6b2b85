// Turns a finished solo match into a link.
/** @import {FriendRecord} from "../engine/shapes.js" */
/** @import {Taps} from "../table/taps.js" */
import { engine } from "../engine/client.js";
import { load, store } from "../store/storage.js";
import { knownPeople } from "../store/summary.js";
import { byId } from "../ui/dom.js";
import { shareText, sharingLine } from "../ui/hand-over.js";
import { tr } from "../ui/language.js";
import { config, home } from "../ui/site.js";

const LINKS_REMEMBERED = 200;

/** @param {string} text Its checksum is enough to know it by. */
export const wasSentFromHere = (text) =>
  (load("sent") ?? []).some((/** @type {string} */ check) => text.includes(`.${check}`));

/** @param {Taps} taps */
export async function sendChallenge(taps) {
  const { table } = taps;
  if (engine.state !== "ready") taps.say(tr("Making your link…"));
  const record = await table.settled?.();
  if (!record || taps.table !== table || !table.view?.can_challenge) return;
  const reply = load("reply");
  const reply_to = reply?.match === record.id ? reply.record : null;
  const { text, message } = await engine.call("challenge.link", {
    record,
    people: knownPeople(),
    reply_to,
  });
  store("sent", [...new Set([...(load("sent") ?? []), text.slice(-8)])].slice(-LINKS_REMEMBERED));
  const link = `${home}#challenge=${text}`;
  byId("afterword").replaceChildren(sharingLine(tr("The link for your friend"), link));
  taps.say(await shareText([config.title, message, link].join("\n")));
}

/** @param {FriendRecord} record */
export const recordAgainst = (record) =>
  record.name
    ? tr("Against {name}: won {won}, lost {lost}, tied {tied}", record)
    : tr("Against friends with no name: won {won}, lost {lost}, tied {tied}", record);
