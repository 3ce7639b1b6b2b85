// The rules that "New game" plays under. Only `keepAsHouseRules` changes them.
import { baked } from "../ui/baked-data.js";
import { prefer, preferences } from "./preferences.js";
import { parse, read } from "./storage.js";

if (preferences.rules === undefined) prefer({ rules: rulesOfSavedMatch() });

/** As a link's query. */
export const houseRules = () => preferences.rules || baked.query;

/**
 * The lengths that were last chosen in "New game" are forgotten, as they would override these.
 * @param {string} query
 */
export function keepAsHouseRules(query) {
  const answers = structuredClone(preferences.answers);
  for (const way of Object.values(answers)) delete way.rounds;
  prefer({ rules: query, answers });
}

/** An upgrade step: the first release kept no house rules apart from those of its saved match. */
function rulesOfSavedMatch() {
  const setup = parse(read("match"))?.record?.setup;
  const fieldsOf = (/** @type {any} */ each) =>
    Object.entries({ ...each.rules, ...each.format, goal: each.goal });
  if (!setup || `${fieldsOf(setup)}` === `${fieldsOf(baked.record.setup)}`) return "";
  /** @type {Record<string, string>} */
  const words = { true: "yes", false: "no", null: "none" };
  return fieldsOf(setup)
    .map(([name, value]) => `${name}=${words[value] ?? value}`)
    .join("&");
}
