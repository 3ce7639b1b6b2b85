// Opens a challenge. Each has its own save, so the match under way is never touched.
/** @import {StartChoice, StoredRecord} from "../engine/shapes.js" */
/** @import {Host} from "../setup/host.js" */
/** @import {LocalTable} from "../table/local-table.js" */
/** @import {Table} from "../table/table.js" */
import { engine } from "../engine/client.js";
import { guest, seatsAsKnown } from "../setup/seats.js";
import { entriesWithKeys } from "../store/database.js";
import { post, waitingMatches } from "../store/outbox.js";
import { knownPeople, lineUp } from "../store/summary.js";
import { keys, load, store, write } from "../store/storage.js";
import { tableOnDevice } from "../table/device.js";
import { givenDice } from "../table/given-dice.js";
import { challengeInAddress } from "../ui/address.js";
import { baked } from "../ui/baked-data.js";
import { now } from "../ui/clock.js";
import { ask } from "../ui/dialogs.js";
import { reasonOf } from "../ui/dom.js";
import { sentences, tr } from "../ui/language.js";
import { attempt, clearNotice, notify } from "../ui/notices.js";
import { firstRolls, quickRead } from "./link.js";
import { senderOf, wasSentFromHere } from "./sending.js";

/** @type {Map<string, LocalTable>} By the match's id. */
const tables = new Map();
let idOnShow = "";

/**
 * @param {Host} host
 * @param {(table: Table | null) => void} seatAt
 */
export async function openChallenge(host, seatAt) {
  const text = challengeInAddress() ?? "";
  const leave = () => {
    history.replaceState(history.state, "", location.pathname);
    seatAt(null);
  };
  clearNotice("link");
  const quick = await quickRead(text).catch(() => null);
  const opened =
    quick ?? (await engine.call("challenge.opened", { text, now: now() }).catch(reasonOf));
  if (challengeInAddress() !== text) return;
  if (typeof opened === "string") {
    leave();
    const kept = tr("Your own match is as you left it.");
    return notify("link", sentences(tr("This challenge can’t be opened."), opened, kept));
  }
  const { id, query, name, answered, news } = opened;
  const isNew = !load(`challenge:${id}`);
  const isOwn = wasSentFromHere(text);
  const question = tr("This link was made on this device, to send to a friend. Play it here?");
  if (isOwn && (answered?.id === id || (isNew && !(await ask(question, tr("Play it")))))) {
    leave();
    return notify("link", tr("That link is for your friend to open."));
  }
  const seats = seatsAsKnown([(answered && senderOf(text)) ?? lonePlayer()]);
  if (answered) answered.setup.seats = seats;
  if (answered && !isOwn) post({ matches: [answered] });

  /** @type {StartChoice} */
  const choice = { way: "alone", rules: query, rounds: null, seats, dice: "site" };
  const rematch = () => attempt(() => startReturnMatch(host, table.record, choice));
  /** @type {LocalTable} */
  const table = tables.get(id) ?? (await newTable(id, quick?.play, seatAt, rematch));
  // The first attempt counts, so that is the one to show.
  const [entry] = await entriesWithKeys([id]).catch(() => []);
  const finished = entry?.record ?? (answered?.id === id ? answered : null);
  if (finished) table.replace({ record: finished, view: null });
  else if (!table.record.friend && table.matchId !== id && !table.awaitedStart) {
    table.act([{ do: "start", id, started: now(), choice, challenge: text }]);
  }
  if (challengeInAddress() !== text) return;
  if (!finished && !table.rolls) {
    const from = name ? tr("{name} challenges you.", { name }) : tr("A friend challenges you.");
    // The first roll takes it away.
    notify("challenge", sentences(isOwn ? "" : news, from, tr("Your first try counts.")), {});
  }
  idOnShow = id;
  dropFinishedSaves();
  seatAt(table);
  table.checkWithEngine();
}

/** Whoever last played "On your own" here. */
function lonePlayer() {
  const seat = lineUp("alone")?.seats[0];
  return seat && !knownPeople()[seat.id ?? ""]?.away ? seat : guest();
}

/**
 * @param {string} id
 * @param {string | undefined} play The friend's, if it is known without Python.
 * @param {(table: Table | null) => void} seatAt
 * @param {() => void} rematch
 */
async function newTable(id, play, seatAt, rematch) {
  const throwDice = play
    ? await givenDice(`shutbox challenge|${play}`, firstRolls(play))
    : (/** @type {number} */ count) => [0, 0].slice(0, count);
  const onChange = () => {
    if (idOnShow !== id || challengeInAddress() === undefined) return;
    if (table.rolls) clearNotice("challenge");
    seatAt(table);
  };
  const fresh = () => ({ record: baked.record, view: null });
  const table =
    tables.get(id) ?? tableOnDevice(`challenge:${id}`, fresh, onChange, { throwDice, rematch });
  tables.set(id, table);
  return table;
}

/**
 * New dice under the same rules. Its link will carry this match's result too.
 * @param {Host} host
 * @param {StoredRecord} record
 * @param {StartChoice} choice
 */
async function startReturnMatch(host, record, choice) {
  const own = { ...choice, seats: record.setup.seats };
  if (!(await host.startMatch(own))) return;
  const again = { ...own, rules: own.rules.replace("&hints=no", "") };
  const match = host.local.newestId;
  store("reply", { match, record: record.friend?.answered ? null : record, again });
  host.showMatch();
}

/** History holds those. */
function dropFinishedSaves() {
  for (const key of waitingMatches().length ? [] : keys("challenge:")) {
    if (load(key)?.view?.result && !tables.has(key.slice("challenge:".length))) write(key, null);
  }
}
