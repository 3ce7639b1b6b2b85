// "Players": leaving a match, and joining this one or the next.
/** @import {AtTheTable, SeatedPlayer} from "../engine/shapes.js" */
/** @import {Host} from "./host.js" */
import { engine } from "../engine/client.js";
import { whenSummarised } from "../store/record.js";
import { knownPeople } from "../store/summary.js";
import { ask } from "../ui/dialogs.js";
import { button, make } from "../ui/dom.js";
import { tr } from "../ui/language.js";
import { makePanel } from "../ui/panel.js";
import { guest, seatsAsKnown, seatsField, whyFull } from "./seats.js";

const panel = makePanel("players", tr("Players"));

/** @param {Host} host */
export async function openPlayers(host) {
  panel.body.replaceChildren();
  await Promise.all([panel.open(), whenSummarised()]);
  await draw(host);
}

/** @param {Host} host */
async function draw(host) {
  const record = await host.local.settled();
  const table = await engine.call("players.at_the_table", { record, people: knownPeople() });
  const rows = table.players.map((player) => playerRow(host, player));
  const form = make("form", { novalidate: "" }, make("ol", { class: "seat-list" }, ...rows));
  form.append(...latecomerList(host), ...joiningParts(host, table, form));
  panel.body.replaceChildren(form);
}

/** @param {Host} host */
async function finish(host) {
  await panel.close();
  host.showMatch();
}

/**
 * @param {Host} host
 * @param {SeatedPlayer} player
 */
function playerRow(host, { seat, label, colour, question }) {
  const leave = async () => {
    const { id } = host.local.record;
    if (!(await ask(question, tr("Leave the match")))) return;
    // Another tab may have started a new match while the question was open.
    if (host.local.record.id === id) host.local.act([{ do: "leave", seat }]);
    await finish(host);
  };
  const name = make("span", { class: "occupant" }, make("bdi", { class: "name" }, label));
  const action = question
    ? button(tr("Leave"), leave, { "aria-label": tr("Leave: {name}", { name: label }) })
    : "";
  name.append(action);
  return make("li", { "data-colour": colour }, name);
}

/** @param {Host} host */
function latecomerList(host) {
  const waiting = seatsAsKnown(host.local.latecomers);
  if (!waiting.length) return [];
  const rows = waiting.map((seat) => {
    const label = seat.name || tr("A guest");
    const remove = async () => {
      host.local.seatNextTime(waiting.filter((other) => other !== seat));
      await draw(host);
      panel.dialog.querySelector("button")?.focus();
    };
    const cross = button("×", remove, { "aria-label": tr("Remove: {name}", { name: label }) });
    return make("li", {}, make("bdi", { class: "occupant" }, label), cross);
  });
  return [make("h3", {}, tr("In the next match")), make("ol", { class: "seat-list" }, ...rows)];
}

/**
 * @param {Host} host
 * @param {AtTheTable} table
 * @param {HTMLFormElement} form
 */
function joiningParts(host, { players, taken: playing, joins_now, free_seats }, form) {
  const { local } = host;
  if (free_seats <= local.latecomers.length) {
    return [make("p", { class: "hint" }, whyFull(players.length + free_seats))];
  }
  const joining = [guest()];
  const taken = [...playing, ...local.latecomers.map(({ id }) => id ?? "")];
  const when = joins_now
    ? tr("They go last in this round.")
    : tr("It is too late for this match, so “Play again” will seat them.");
  let joined = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const question = tr("Seat a guest with no name? Choose a name first to keep their results.");
    if (joined || !(joining[0].name || (await ask(question, tr("Seat a guest"))))) return;
    joined = true;
    if (joins_now) {
      local.act([{ do: "join", joining }]);
      await finish(host);
    } else {
      local.seatNextTime([...local.latecomers, ...joining]);
      await draw(host);
      panel.dialog.querySelector("button")?.focus();
    }
  });
  const join = make(
    "button",
    { class: "primary" },
    joins_now ? tr("Join") : tr("Join the next match"),
  );
  return [
    seatsField(joining, {
      most: 1,
      taken,
      legend: tr("Who is joining?"),
      guestLabel: tr("A guest"),
    }),
    make("div", { class: "dialog-foot" }, make("div", {}, make("p", {}, when)), join),
  ];
}
