// Moves what earlier releases kept in localStorage to the outbox. Each step can be run again.
// database.js upgrades the database.
import { config } from "../ui/site.js";
import { post } from "./outbox.js";
import { keys, load, store, write } from "./storage.js";

export function migrate() {
  for (const copy of /** @type {const} */ (["days", "bests", "recent", "filed"])) write(copy, null);

  const [settings, match] = [load("settings"), load("match")];
  // The first release had no house rules but those of its saved match.
  const hasOwnRules = match?.version === 1 && settings?.rules === undefined;
  const older = {
    settings: settings?.version === 1 ? settings : null,
    people: load("people"),
    practice: load("practice"),
    setup: (settings?.version !== 2 && hasOwnRules && match.record?.setup) || null,
  };
  if (Object.values(older).some(Boolean) && post({ older: { ...older, usual: config.rules } })) {
    store("settings", { version: 2, odds: settings?.odds, sound: settings?.sound });
    write("people", null);
    write("practice", null);
  }

  for (const key of [/** @type {const} */ ("match"), ...keys("day:")]) {
    const { unfiled, ...save } = load(key) ?? {};
    if (unfiled?.length && post({ matches: unfiled })) store(key, { ...save, unfiled: [] });
  }
}
