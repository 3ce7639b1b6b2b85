// Export, Import and Clear. An import goes on when the panel is closed.
/** @import {Outcome, Watch} from "../store/history-file.js" */
/** @import {Waiting} from "../store/history-waiting.js" */
import { exportFiles, importFile } from "../store/history-file.js";
import { announce } from "../store/history-changes.js";
import { snapshotWith } from "../store/history-waiting.js";
import { clearHistory, fileRecords } from "../store/history.js";
import { keepingNote } from "../store/lasting.js";
import { knownPeople } from "../store/people.js";
import { ask } from "../ui/dialogs.js";
import { button, make, reasonOf, setText, setUsable } from "../ui/dom.js";
import { download } from "../ui/hand-over.js";
import { number, plural, sentences, tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { hint, section } from "./cards.js";

/**
 * @param {HTMLDialogElement} dialog
 * @param {() => Waiting} waiting
 * @param {() => Promise<void>} redraw
 */
export function keepingSection(dialog, waiting, redraw) {
  const status = make("p", { id: "history-status", role: "status" });
  const parts = make("div", { class: "actions" });
  const field = make("input", { id: "history-file", type: "file", hidden: "" });
  const progress = make("span");
  const bar = make("progress", { "aria-label": tr("Import") });
  const cancel = button(tr("Cancel"), () => stopping.abort(), {
    "aria-label": tr("Cancel the import"),
  });
  const meter = make("div", { id: "history-meter", hidden: "" }, progress, bar, cancel);
  let stopping = new AbortController();
  let busy = false;

  /**
   * One task at a time. If the panel has been closed, its outcome comes as a notice.
   * @param {string} doing
   * @param {() => Promise<string>} task
   * @param {(cause: string) => string} failure
   */
  async function run(doing, task, failure) {
    if (busy) return;
    setBusy(true);
    clearNotice("keeping");
    parts.replaceChildren();
    setText(status, doing);
    const outcome = await task().catch((error) => failure(reasonOf(error)));
    setText(status, outcome);
    setBusy(false);
    if (dialog.open) status.scrollIntoView({ block: "nearest" });
    else notify("keeping", outcome);
  }

  /** @param {boolean} now */
  function setBusy(now) {
    busy = now;
    for (const control of controls) setUsable(control, !now);
  }

  async function exportAll() {
    const snapshot = await snapshotWith(waiting());
    const { problem, unfiled } = snapshot;
    if (problem && !unfiled.length) throw problem;
    const { files, count } = await exportFiles(snapshot);
    if (files.length > 1) {
      const save = (/** @type {Blob} */ file, /** @type {number} */ part) =>
        button(tr("Save part {part}", { part }), () =>
          download(`shut-the-box-history-${part}.json`, file),
        );
      parts.append(...files.map((file, index) => save(file, index + 1)));
      return tr("This is too much for one file. Save every part, and import each.");
    }
    download("shut-the-box-history.json", files[0]);
    const exported = plural(count, ["Exported {count} match.", "Exported {count} matches."]);
    const missing = problem
      ? [sentences(tr("Any others could not be read."), reasonOf(problem))]
      : [];
    return [exported, ...missing].join(" ");
  }

  /** @type {Watch} */
  function watch(stage, done, count) {
    stopping.signal.throwIfAborted();
    const counts = { done: number(done), all: number(count) };
    progress.textContent = {
      reading: tr("Reading the file…"),
      checking: tr("Matches checked: {done} of {all}…", counts),
      saving: tr("Matches saved: {done} of {all}…", counts),
    }[stage];
    Object.assign(bar, { max: count, value: done });
  }

  /** @param {File} file */
  async function importOne(file) {
    stopping = new AbortController();
    progress.textContent = tr("Reading the file…");
    bar.removeAttribute("value");
    meter.hidden = false;
    meter.scrollIntoView({ block: "nearest" });
    let imported;
    try {
      await fileRecords(await waiting().records());
      imported = await importFile(file, watch);
    } catch (error) {
      if (stopping.signal.aborted) return tr("The import was cancelled. Nothing was changed.");
      throw error;
    } finally {
      if (document.activeElement === cancel) importButton.focus();
      meter.hidden = true;
    }
    await redraw();
    return describe(imported.outcome, imported.peopleSaved);
  }

  async function clearAll() {
    await waiting().records(); // The game's last taps may still be on their way.
    await clearHistory();
    await waiting().forget();
    announce("cleared");
    await redraw();
    return tr("The history is cleared.");
  }

  async function askAndClear() {
    if (busy) return;
    const question = Object.keys(knownPeople()).length
      ? tr(
          "Delete every match in the history? This cannot be undone. The people stay, with their names and colours, ready for the next game.",
        )
      : tr("Delete every match in the history? This cannot be undone.");
    if (!(await ask(question, tr("Delete them all")))) return;
    const failure = (/** @type {string} */ why) =>
      sentences(tr("The history could not be cleared."), why, tr("Nothing was changed."));
    await run(tr("Clearing…"), clearAll, failure);
  }

  field.addEventListener("change", async () => {
    const file = field.files?.[0];
    if (!file) return;
    const { name } = file;
    await run(
      tr("Checking every move in “{name}”. You can close this and play meanwhile.", { name }),
      () => importOne(file),
      (why) =>
        sentences(tr("“{name}” was not imported.", { name }), why, tr("Nothing was changed.")),
    );
    field.value = "";
  });
  const exportButton = button(tr("Export"), () =>
    run(tr("Exporting…"), exportAll, (why) =>
      sentences(tr("The history could not be exported."), why),
    ),
  );
  const importButton = button(tr("Import"), () => {
    if (!busy) field.click();
  });
  const controls = [exportButton, importButton, button(tr("Clear history"), askAndClear)];
  dialog.addEventListener("panel", () => clearNotice("keeping"));
  dialog.addEventListener("close", () => {
    if (busy) return;
    setText(status, "");
    parts.replaceChildren();
  });

  const notes = [
    tr(
      "Your history stays on this device, and a match joins it when it ends. Export it to keep a copy, or to take it to another device.",
    ),
    keepingNote(),
  ];
  return section(
    tr("Keep or move your history"),
    ...notes.filter(Boolean).map(hint),
    make("div", { class: "actions" }, ...controls),
    field,
    status,
    meter,
    parts,
  );
}

/**
 * @param {Outcome} outcome
 * @param {boolean} peopleSaved
 */
function describe({ taken, earlier, same, different, empty }, peopleSaved) {
  const count = taken + earlier;
  const told = [plural(count, ["Imported {count} match.", "Imported {count} matches."])];
  if (earlier)
    told.push(
      tr("Replaced by your first attempt at that day’s box: {count}.", { count: number(earlier) }),
    );
  if (same) told.push(tr("Already here: {count}.", { count: number(same) }));
  if (different)
    told.push(
      tr("Kept as on this device, where the file differs: {count}.", { count: number(different) }),
    );
  if (empty) told.push(tr("Left out, with nothing played: {count}.", { count: number(empty) }));
  if (!peopleSaved) told.push(tr("The people’s names could not be saved, as the storage is full."));
  return told.join(" ");
}
