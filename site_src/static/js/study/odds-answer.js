// The odds of one mix of rules. Likely mixes are baked into the page; Python loads only when asked.
/** @import {RuleOdds} from "../engine/shapes.js" */
import { engine, EngineError } from "../engine/client.js";
import { byId, reasonOf, setText } from "../ui/dom.js";
import { sentences, tr } from "../ui/language.js";

const LONG_FIGURE = 9;

/** @type {RuleOdds[]} */
const known = JSON.parse(byId("baked-odds").textContent ?? "");
export const STANDARD = known[0].fields;
/** @type {Map<string, string>} Why a mix has no odds, by its fields as JSON. */
const refused = new Map();
let chosen = STANDARD;
/** @type {(odds: RuleOdds | undefined) => void} */
let onDraw = () => {};
let started = false;
let working = false;

/**
 * @param {Record<string, string>} fields It has every rule of a turn.
 * @param {typeof onDraw} callback Called now, and again whenever the answer changes.
 */
export function showOddsOf(fields, callback = () => {}) {
  chosen = Object.fromEntries(Object.keys(STANDARD).map((name) => [name, fields[name]]));
  onDraw = callback;
  refused.clear();
  draw();
}

/** @param {RuleOdds} odds */
const fits = (odds) =>
  Object.keys(chosen).every((name) => name in odds.forced || odds.fields[name] === chosen[name]);

function draw() {
  const odds = known.find(fits);
  onDraw(odds);
  const [state, message] = odds ? ["known", ""] : whyNoOdds();
  byId("picker").dataset.state = state;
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
  for (const part of byId("picker").querySelectorAll("[data-shows]")) {
    const text = String(odds[/** @type {keyof RuleOdds} */ (part.getAttribute("data-shows"))]);
    setText(part, text);
    part.toggleAttribute("data-long", text.length > LONG_FIGURE);
  }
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

byId("picker-start").addEventListener("click", () => {
  // The button is about to go, and the focus must not go with it.
  byId("picker-answer").focus({ preventScroll: true });
  const again = started;
  started = true;
  engine.start(again);
});
engine.addEventListener("change", draw);
