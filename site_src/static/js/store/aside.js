// Saved matches that cannot be opened are kept untouched, until the player says otherwise.
import { ask } from "../ui/dialogs.js";
import { attempt, clearNotice, notify } from "../ui/notices.js";
import { randomHex } from "../ui/random.js";
import { names, read, write } from "./storage.js";

const REASONS = {
  damaged: "A saved match is damaged and could not be opened",
  newer: "A saved match comes from a newer version of this site and could not be opened",
};

/**
 * @param {string} text
 * @param {"damaged" | "newer"} kind
 * @param {string} [cause]
 * @returns {boolean} Whether a copy is now safe in storage.
 */
export function setAside(text, kind, cause) {
  const kept = names("aside:").find((name) => read(name) === text);
  const name = kept ?? `aside:${kind}:${randomHex(6)}`;
  offer(name, text, cause);
  return write(name, text);
}

export function offerWhatIsAside() {
  for (const name of names("aside:")) offer(name, read(name) ?? "");
}

/**
 * @param {string} name
 * @param {string} text
 * @param {string} [cause]
 */
function offer(name, text, cause) {
  const reason = name.startsWith("aside:newer") ? REASONS.newer : REASONS.damaged;
  const why = cause ? ` (${cause})` : "";
  notify(name, `${reason}${why}. It has been kept aside, untouched.`, {
    "Download it": () =>
      attempt(async () => {
        const { download } = await import("../ui/hand-over.js");
        download("shut-the-box-saved-match.json", text);
      }),
    "Delete it": async () => {
      if (!(await ask("Delete the saved match that could not be opened?", "Delete"))) return;
      write(name, null);
      clearNotice(name);
    },
  });
}
