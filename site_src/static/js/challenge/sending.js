// Turns a finished solo match into a link.
/** @import {StoredSeat, View} from "../engine/shapes.js" */
/** @import {Table} from "../table/table.js" */
/** @import {Taps} from "../table/taps.js" */
import { engine } from "../engine/client.js";
import { editPerson } from "../setup/person.js";
import { load, store } from "../store/storage.js";
import { knownPeople } from "../store/summary.js";
import { byId, setText } from "../ui/dom.js";
import { shareText, sharingLine } from "../ui/hand-over.js";
import { tr } from "../ui/language.js";
import { config, home } from "../ui/site.js";

const LINKS_REMEMBERED = 200;

/** @returns {{text: string, seat: StoredSeat}[]} The links that were made here, oldest first. */
const sent = () => load("sent") ?? [];

/** @param {string} link Its checksum is enough to know it by. */
export const wasSentFromHere = (link) => sent().some(({ text }) => link.includes(text.slice(-9)));

/** @param {string} link A link back, which repeats the play that it answers. */
export const senderOf = (link) =>
  sent().findLast(({ text }) => text.split(".")[2] === link.split(".")[3])?.seat;

/** @param {string} [id] If it is a return match's, gives the challenge that came before it. */
function answeredBy(id) {
  const reply = load("reply");
  return reply?.match === id ? reply.record : null;
}

/** The device's own player, while they have no name. A guest's link takes theirs. */
const nameless = () =>
  Object.entries(knownPeople()).find(([, one]) => one.is_you && !one.name)?.[0];

export async function addName() {
  const id = nameless();
  if (id) await editPerson(id, tr("You"));
  byId("challenge").focus();
}

/**
 * Where a friend is waiting for the link, sending it takes the main place.
 * @param {View} view
 * @param {Table} table
 */
export function drawSending({ entry, can_challenge }, { matchId = "", record }) {
  const isChallenge = entry === "challenge";
  const isAwaited = can_challenge && (isChallenge || answeredBy(matchId) !== null);
  const name = isAwaited ? tr("Send the result back") : tr("Challenge a friend");
  Object.assign(byId("challenge"), { className: isAwaited ? "primary" : "minor", ariaLabel: name });
  setText(byId("challenge-label"), isAwaited ? name : tr("Challenge"));
  byId("add-name").hidden = !isAwaited || !nameless() || Boolean(record?.setup.seats[0].name);
  byId("play-again").classList.toggle("primary", !isAwaited);
  setText(byId("play-again"), isChallenge ? tr("Return match") : tr("Play again"));
}

/** @param {Taps} taps */
export async function sendChallenge(taps) {
  const { table } = taps;
  if (engine.state !== "ready") taps.say(tr("Making your link…"));
  const record = await table.settled?.();
  if (!record || taps.table !== table || !table.view?.can_challenge) return;
  const { text, message } = await engine.call("challenge.link", {
    record,
    people: knownPeople(),
    reply_to: answeredBy(record.id),
  });
  const others = sent().filter((each) => each.text !== text);
  store("sent", [...others, { text, seat: record.setup.seats[0] }].slice(-LINKS_REMEMBERED));
  const link = `${home}#challenge=${text}`;
  byId("afterword").replaceChildren(sharingLine(tr("The link for your friend"), link));
  taps.say(await shareText([config.title, message, link].join("\n")));
}
