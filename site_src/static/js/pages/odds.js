// The odds page's picker. Likely mixes are baked into the page; Python loads only when asked.
/** @import {RuleOdds} from "../engine/shapes.js" */
import { engine, EngineError } from "../engine/client.js";
import { byId, reasonOf, setText } from "../ui/dom.js";
import { onValue, showValues } from "../ui/fields.js";
import { guardAgainstDoubleTaps } from "../ui/guard.js";
import { sentences, tr } from "../ui/language.js";
import { home } from "../ui/site.js";

const LONG_FIGURE = 9;

/** @type {RuleOdds[]} */
const known = JSON.parse(byId("baked-odds").textContent ?? "");
/** @type {Map<string, string>} Why a mix has no odds, by its fields as JSON. */
const refused = new Map();
const picker = byId("picker");
const selects = [...picker.querySelectorAll("select")];
/** What the reader chose, which outlasts any rule that overrides it. */
const chosen = { ...known[0].fields };
for (const { name, options } of selects) {
  const before = new URLSearchParams(location.search).get(name) ?? "";
  if ([...options].some(({ value }) => value === before)) chosen[name] = before;
}
/** In the address, so that a reload, Back from the game and another language find the same choices. */
function remember() {
  const changed = Object.entries(chosen).filter(([name, value]) => value !== known[0].fields[name]);
  history.replaceState(null, "", `?${new URLSearchParams(changed)}${location.hash}`);
}
let started = false;
let working = false;

/** @param {RuleOdds} odds */
const fits = (odds) =>
  selects.every(({ name }) => name in odds.forced || odds.fields[name] === chosen[name]);

function draw() {
  const odds = known.find(fits);
  showValues(picker, odds?.fields ?? chosen, odds?.forced);
  const [state, message] = odds ? ["known", ""] : whyNoOdds();
  picker.dataset.state = state;
  setText(byId("picker-message"), message);
  byId("picker-figures").hidden = !odds;
  byId("picker-start").hidden = state !== "unasked" && state !== "failed";
  byId("picker-progress").hidden = state !== "loading";
  byId("picker-progress").setAttribute("value", String(engine.progress));
  if (odds) show(odds);
  if (state === "working" && !working) workOut();
}

/** @returns {[string, string]} A state, and what to say in it. */
function whyNoOdds() {
  const refusal = refused.get(JSON.stringify(chosen));
  if (refusal) return ["refused", refusal];
  if (!started) return ["unasked", tr("That’s a rare mix. Its odds take a download of a few MB.")];
  if (engine.state === "failed") {
    return ["failed", `${tr("That didn’t load.")} ${engine.problem}`];
  }
  return engine.state === "ready"
    ? ["working", tr("Working it out…")]
    : ["loading", tr("Getting ready…")];
}

/** @param {RuleOdds} odds */
function show(odds) {
  for (const part of picker.querySelectorAll("[data-shows]")) {
    const text = String(odds[/** @type {keyof RuleOdds} */ (part.getAttribute("data-shows"))]);
    setText(part, text);
    part.toggleAttribute("data-long", text.length > LONG_FIGURE);
  }
  byId("picker-play").setAttribute("href", `${home}?${odds.query}`);
}

async function workOut() {
  const fields = { ...chosen };
  working = true;
  try {
    const odds = await engine.call("odds.of", { fields });
    // Python may name a choice differently, such as "every tile" for a start that has them all.
    const unforced = Object.entries(fields).filter(([name]) => !(name in odds.forced));
    known.push({ ...odds, fields: { ...odds.fields, ...Object.fromEntries(unforced) } });
  } catch (error) {
    const clash = error instanceof EngineError && error.kind === "refused";
    const reason = reasonOf(error);
    const refusal = clash
      ? sentences(tr("Those rules don’t go together."), reason)
      : sentences(tr("That couldn’t be worked out."), reason);
    refused.set(JSON.stringify(fields), refusal);
  }
  working = false;
  draw();
}

/** A choice that was remembered is never left folded away, under odds that depend on it. */
function unfoldChangedRules() {
  const more = /** @type {HTMLDetailsElement} */ (byId("more-rules"));
  const isChanged = (/** @type {string} */ name) => chosen[name] !== known[0].fields[name];
  if ([...more.querySelectorAll("select")].some(({ name }) => isChanged(name))) more.open = true;
}

onValue(picker, (field, value) => {
  chosen[field] = value;
  remember();
  refused.clear();
  draw();
});
byId("picker-start").addEventListener("click", () => {
  // The button is about to go, and the focus must not go with it.
  byId("picker-answer").focus({ preventScroll: true });
  const again = started;
  started = true;
  engine.start(again);
});
engine.addEventListener("change", draw);
guardAgainstDoubleTaps();
unfoldChangedRules();
draw();
