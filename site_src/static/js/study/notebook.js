// Keeps practice's notebook, as text that only the engine reads.
import { oneAtATime } from "../ui/tasks.js";
import { EngineError } from "../engine/client.js";
import { sentences, tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { read, write } from "../store/storage.js";

const NAME = "practice";

/** @type {string | null} Stands in for storage that is refused, or holds what can't be read. */
let unsaved = null;
let unreadable = false;
const inTurn = oneAtATime();

/**
 * Tasks run one at a time, each on the latest text, which another tab may have written.
 * @template {object} Reply
 * @param {(notebook: string) => Promise<Reply>} task A reply's `notebook` is stored.
 * @returns {Promise<Reply>}
 */
export function withNotebook(task) {
  return inTurn(async () => {
    const reply = await task(unsaved ?? read(NAME) ?? "").catch((error) => {
      if (!(error instanceof EngineError) || !["newer", "damaged"].includes(error.kind)) {
        throw error;
      }
      unsaved = "";
      unreadable = true;
      const cure =
        error.kind === "newer"
          ? tr("It is untouched, and nothing more is saved until you reload.")
          : tr("It is untouched, and nothing more is saved until you choose Start afresh.");
      const cause = sentences(tr("Your saved practice can’t be opened."), error.message);
      notify(NAME, sentences(cause, cure));
      return task("");
    });
    if ("notebook" in reply) save(`${reply.notebook}`);
    return reply;
  });
}

/** @param {string} text */
function save(text) {
  const wasSaved = unsaved === null;
  const saved = !unreadable && write(NAME, text);
  unsaved = saved ? null : text;
  if (wasSaved && !saved) {
    notify(
      NAME,
      tr("The browser’s storage is full or blocked, so your practice won’t be remembered."),
    );
  }
}

/** Lets the next save replace a notebook that could not be read. */
export function allowOverwriting() {
  unreadable = false;
  clearNotice(NAME);
}
