// Saved matches that cannot be opened are kept untouched, until the player says otherwise.
/** @import {Key} from "./storage.js" */
import { ask } from "../ui/dialogs.js";
import { download } from "../ui/hand-over.js";
import { sentences, tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { randomHex } from "../ui/random.js";
import { post } from "./outbox.js";
import { keys, parse, read, write } from "./storage.js";

/**
 * @param {string} text
 * @param {"damaged" | "newer"} kind
 * @param {string} [cause]
 * @returns {boolean} Whether a copy is now safe in storage.
 */
export function setAside(text, kind, cause) {
  const key = keys("aside:").find((each) => read(each) === text) ?? `aside:${kind}:${randomHex(6)}`;
  offer(key, text, cause);
  return write(key, text);
}

/**
 * What an older release set aside as newer may be this release's own.
 * @param {(save: any) => boolean} isSave
 * @param {number} version Of the records that this release writes.
 * @param {(key: Key, text: string) => Promise<boolean>} resume
 */
export function offerWhatIsAside(isSave, version, resume) {
  for (const key of keys("aside:")) {
    const [text, kept] = [read(key) ?? "", parse(read(key))];
    const record = isSave(kept) ? kept.record : kept?.log && kept;
    if (!key.startsWith("aside:newer") || !(record?.version <= version)) offer(key, text);
    else if (record === kept) write(key, post({ matches: [record] }) ? null : text);
    else {
      const open = async () => {
        const slot = record.friend ? /** @type {const} */ (`challenge:${record.id}`) : "match";
        if (!(await resume(record.day ? `day:${record.day.date}` : slot, text))) return;
        write(key, null);
        location.assign(record.day ? `?day=${record.day.date}` : "./");
      };
      const offers = { [tr("Open it")]: open, [tr("Delete it")]: () => discard(key) };
      notify(key, tr("A match that was kept aside can be opened now."), offers);
    }
  }
}

/**
 * @param {Key} key
 * @param {string} text
 */
function offer(key, text, cause = "") {
  const why = key.startsWith("aside:newer")
    ? tr(
        "A saved match comes from a newer version of this site and could not be opened. It has been kept aside, untouched.",
      )
    : tr("A saved match is damaged and could not be opened. It has been kept aside, untouched.");
  notify(key, sentences(why, cause), {
    [tr("Download it")]: () => download("shut-the-box-saved-match.json", text),
    [tr("Delete it")]: () => discard(key),
  });
}

/** @param {Key} key */
async function discard(key) {
  if (!(await ask(tr("Delete the saved match that could not be opened?"), tr("Delete")))) return;
  write(key, null);
  clearNotice(key);
}
