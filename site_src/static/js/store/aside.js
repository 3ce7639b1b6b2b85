// Saved matches that cannot be opened are kept untouched, until the player says otherwise.
import { download } from "../ui/hand-over.js";
import { ask } from "../ui/dialogs.js";
import { sentences, tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { randomHex } from "../ui/random.js";
import { names, read, write } from "./storage.js";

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
  notify(name, whyAside(name, cause), {
    [tr("Download it")]: () => download("shut-the-box-saved-match.json", text),
    [tr("Delete it")]: async () => {
      if (!(await ask(tr("Delete the saved match that could not be opened?"), tr("Delete"))))
        return;
      write(name, null);
      clearNotice(name);
    },
  });
}

/**
 * @param {string} name
 * @param {string} [cause]
 */
function whyAside(name, cause) {
  if (name.startsWith("aside:newer")) {
    return tr(
      "A saved match comes from a newer version of this site and could not be opened. It has been kept aside, untouched.",
    );
  }
  return sentences(
    tr("A saved match is damaged and could not be opened. It has been kept aside, untouched."),
    cause ?? "",
  );
}
