// The "Rule choices" panel. The engine says what each mix means and what its odds are.
/** @import {GameOffer, Menu, Preview, StartChoice, StoredSetup} from "../engine/shapes.js" */
/** @import {Host} from "./host.js" */
import { latestOnly } from "../ui/tasks.js";
import { engine } from "../engine/client.js";
import { solveInSlices } from "../engine/solving.js";
import { whenSummarised } from "../store/record.js";
import { houseRules, knownPeople, remember } from "../store/summary.js";
import { button, make, reasonOf, setText } from "../ui/dom.js";
import { copyLink } from "../ui/hand-over.js";
import { makePanel } from "../ui/panel.js";
import { home } from "../ui/site.js";
import { folded, onValue, settingField, showValues } from "../ui/fields.js";
import { sentences, tr } from "../ui/language.js";

const panel = makePanel("choices", tr("Rule choices"));

/** @param {Host} host */
export async function openChoices(host) {
  await edit(host.local.settled(), true, async (preview, before, keep) => {
    if (!(await playWith(host, preview, before))) return;
    if (keep) remember({ rules: await asHouseRules(preview, before) });
    await panel.close();
    host.showMatch();
  });
}

/**
 * A length that only came with the match on the table belongs to its way, and not to the house.
 * @param {Preview} preview
 * @param {StoredSetup} current
 */
async function asHouseRules({ query, fields, setup }, current) {
  if (setup.format.rounds !== current.format.rounds) return query;
  const rounds = new URLSearchParams(houseRules()).get("rounds") ?? "1";
  return (await engine.call("panel.preview", { fields: { ...fields, rounds }, current })).query;
}

/**
 * @param {Host} host
 * @param {Preview} preview
 * @param {StoredSetup} before
 * @returns {Promise<boolean>} False if the player changed their mind.
 */
async function playWith({ local, startMatch }, { setup, query, same_game }, before) {
  if (same_game && local.underWay) {
    if (JSON.stringify(setup) !== JSON.stringify(before)) local.act([{ do: "amend", setup }]);
    return true;
  }
  const table = { record: await local.settled(), joining: local.latecomers, people: knownPeople() };
  const seats = await engine.call("players.playing_next", table);
  const way = before.children ? "children" : "rule-choices";
  /** @type {StartChoice} */
  const choice = { way, rules: query, rounds: null, seats, dice: setup.dice };
  return startMatch(choice, tr("Other rules need a new match. Give up this one?"));
}

/**
 * Rules alone, for a match that is not on this device.
 * @param {StoredSetup} setup
 * @returns {Promise<StoredSetup | null>} Null if the panel is closed.
 */
export function chooseRules(setup) {
  return new Promise((resolve, reject) => {
    /** @type {StoredSetup | null} */
    let chosen = null;
    panel.dialog.addEventListener("close", () => panel.close().then(() => resolve(chosen)), {
      once: true,
    });
    edit({ setup }, false, (preview) => {
      chosen = preview.setup;
      return panel.close();
    }).catch(reject);
  });
}

/**
 * @param {{setup: StoredSetup} | Promise<{setup: StoredSetup}>} match
 * @param {boolean} onThisDevice Then the house rules are offered, and "New game" sets the rounds.
 * @param {(preview: Preview, before: StoredSetup, keep: boolean) => Promise<unknown>} onPlay
 */
async function edit(match, onThisDevice, onPlay) {
  const form = make("form", { id: "choices-form", novalidate: "" });
  panel.body.replaceChildren(form);
  await Promise.all([panel.open(), whenSummarised()]);
  const { setup: current } = await match;
  const menu = await engine.call("panel.menu", { setup: current });
  if (!form.isConnected || !panel.dialog.open) return;
  /** @type {Record<string, string>} What was chosen, kept apart from what a rule forces. */
  const chosen = { ...menu.chosen };
  const tick = make("input", { type: "checkbox" });
  const marks = { class: "option house-rules", hidden: "" };
  const keep = make("label", marks, tick, tr("Keep these as our house rules"));
  const parts = drawForm(form, menu, keep, (game) => {
    Object.assign(chosen, game.fields);
    showChoices();
  });
  if (onThisDevice) form.querySelector("[data-field=rounds]")?.remove();
  /** @type {Promise<Preview>} */
  let latest;
  const newChange = latestOnly();

  function showChoices() {
    const change = newChange();
    const request = { fields: { ...chosen }, current };
    const showPreview = async () => {
      latest = engine.call("panel.preview", request);
      const preview = await latest;
      if (!change.aborted) {
        showValues(form, preview.fields, preview.forced);
        drawPreview(form, parts, preview);
        keep.hidden = !onThisDevice || preview.query === houseRules();
      }
      return preview.progress;
    };
    solveInSlices(showPreview, () => !change.aborted && panel.dialog.open).catch((error) => {
      if (!change.aborted) drawRefusal(form, parts, chosen, reasonOf(error));
    });
  }

  onValue(form, (field, value) => {
    chosen[field] = value;
    showChoices();
  });
  let playing = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (playing) return;
    playing = true;
    const preview = await latest.catch(() => null); // The refusal is already on show.
    if (preview && panel.dialog.open) await onPlay(preview, current, tick.checked && !keep.hidden);
    playing = false;
  });
  showValues(form, chosen);
  showChoices();
}

/**
 * @param {HTMLFormElement} form
 * @param {Menu} menu
 * @param {HTMLElement} keep
 * @param {(game: GameOffer) => void} onGame
 */
function drawForm(form, { games, groups }, keep, onGame) {
  const offers = (/** @type {string} */ group) =>
    make(
      "div",
      { class: "offers" },
      ...games
        .filter((game) => game.group === group)
        .map((game) => {
          const named = { "data-game": game.key, "aria-label": game.name, "aria-pressed": "false" };
          const offer = button(game.name, () => onGame(game), named);
          offer.append(make("small", { id: `game-${game.key}` }, game.line));
          offer.setAttribute("aria-describedby", `game-${game.key}`);
          return offer;
        }),
    );
  const columns = (/** @type {Node[]} */ fields) => make("div", { class: "columns" }, ...fields);
  const parts = {
    odds: make("p", { id: "choices-odds" }),
    progress: make("progress", { max: 1, hidden: "", "aria-label": tr("Working out the odds") }),
    warning: make("p", { id: "choices-warning", class: "warning", hidden: "" }),
    link: make("input", { type: "text", id: "rules-link", readonly: "" }),
  };
  const copy = button(tr("Copy link"), () => copyLink(parts.link, copy));
  form.append(
    make("h3", {}, tr("Pick a game")),
    offers("common"),
    folded(tr("Games for children"), offers("children")),
    folded(tr("More games"), offers("more")),
    make("h3", {}, tr("Match your own box")),
    ...groups.map(({ name, settings }) => folded(name, columns(settings.map(settingField)))),
    make(
      "div",
      { class: "link-row" },
      make("label", { class: "field" }, tr("Link to these rules"), parts.link),
      copy,
    ),
    make(
      "div",
      { class: "dialog-foot" },
      make("div", { "aria-live": "polite" }, parts.odds, parts.warning),
      keep,
      make("button", { class: "primary" }, tr("Play with these rules")),
      parts.progress,
    ),
  );
  return parts;
}

/**
 * @param {HTMLElement} form
 * @param {ReturnType<typeof drawForm>} parts
 * @param {Preview} preview
 */
function drawPreview(form, parts, preview) {
  const { name, game, progress, warnings } = preview;
  const odds = preview.odds || tr("Working out the odds…");
  markGame(form, game);
  if (parts.odds.textContent !== name + odds) {
    parts.odds.replaceChildren(make("strong", {}, name), make("span", {}, odds));
  }
  Object.assign(parts.progress, { value: progress, hidden: progress === 1 });
  parts.link.value = `${home}?${preview.query}`;
  setText(parts.warning, warnings.join(" "));
  parts.warning.hidden = !warnings.length;
}

/**
 * Nothing of the last playable mix stays on show, and any field can be changed.
 * @param {HTMLElement} form
 * @param {ReturnType<typeof drawForm>} parts
 * @param {Record<string, string>} chosen
 * @param {string} reason
 */
function drawRefusal(form, parts, chosen, reason) {
  showValues(form, chosen);
  markGame(form, null);
  parts.odds.replaceChildren();
  parts.link.value = "";
  parts.progress.hidden = true;
  setText(parts.warning, sentences(tr("This can’t be played."), reason));
  parts.warning.hidden = false;
}

/**
 * @param {HTMLElement} form
 * @param {string | null} key
 */
function markGame(form, key) {
  for (const offer of form.querySelectorAll("[data-game]")) {
    offer.setAttribute("aria-pressed", `${offer.getAttribute("data-game") === key}`);
  }
}
