// The Backup tab: the record out as a file or as text, and in again. An import outlasts the panel.
/** @import {ImportNews} from "../engine/shapes.js" */
import { exportRecord, importRecord } from "../store/record-file.js";
import { clearHistory } from "../store/record.js";
import { load, store } from "../store/storage.js";
import { change } from "../store/summary.js";
import { today } from "../ui/clock.js";
import { ask } from "../ui/dialogs.js";
import { button, make, reasonOf, setText, setUsable } from "../ui/dom.js";
import { formDialog } from "../ui/form-dialog.js";
import { copyLink, download, shareFile } from "../ui/hand-over.js";
import { hasHomeScreen, installingStartsEmpty } from "../ui/installing.js";
import { number, plural, sentences, tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { root } from "../ui/site.js";
import { hint } from "./cards.js";

/** In characters. A page stalls on a longer text. */
const LONGEST_TO_COPY = 5_000_000;

const status = make("p", { id: "history-status", role: "status" });
const offers = make("div", { class: "actions" });
const field = make("input", { id: "history-file", type: "file", hidden: "" });
const [progress, bar] = [make("span"), make("progress", { "aria-label": tr("Import") })];
const cancel = button(tr("Cancel"), () => stopping.abort(), {
  "aria-label": tr("Cancel the import"),
});
const meter = make("div", { id: "history-meter", hidden: "" }, progress, bar, cancel);
let stopping = new AbortController();
let busy = false;

const exportFailed = tr("The history could not be exported.");
const control = (/** @type {string} */ label, /** @type {() => unknown} */ action) =>
  button(label, () => busy || action());
const controls = {
  export: control(tr("Export"), () => run(tr("Exporting…"), exportFiles, exportFailed)),
  copy: control(tr("Copy as text"), () => run(tr("Exporting…"), () => copyText(), exportFailed)),
  import: control(tr("Import"), () => field.click()),
  paste: control(tr("Paste"), paste),
  install: control(tr("Install"), carryAcross),
  clear: control(tr("Clear history"), askAndClear),
};

field.addEventListener("change", async () => {
  const file = field.files?.[0];
  if (!file) return;
  await importFrom(file, tr("“{name}” was not imported.", { name: file.name }));
  field.value = "";
});

/** @param {HTMLDialogElement} dialog */
export function backupTab(dialog) {
  dialog.addEventListener("panel", () => clearNotice("backup"));
  dialog.addEventListener("close", () => {
    if (!busy) for (const each of [status, offers]) each.replaceChildren();
  });
  const row = (/** @type {Element[]} */ ...buttons) =>
    make("div", { class: "actions" }, ...buttons);
  const safari = [
    hint(
      tr("Safari may clear all this if you stay away for seven days. The installed site keeps it."),
    ),
    row(controls.install),
  ];
  return make(
    "div",
    {},
    make(
      "p",
      {},
      tr(
        "Your matches, people, house rules and practice stay on this device. Export them to keep a copy, or to take them to another.",
      ),
    ),
    row(controls.export, controls.copy),
    make("p", {}, tr("Importing adds to what is here.")),
    row(controls.import, controls.paste),
    field,
    status,
    meter,
    offers,
    ...(installingStartsEmpty() ? safari : []),
    make("hr"),
    row(controls.clear),
  );
}

/**
 * One task at a time. If the tab is out of sight, its outcome comes as a notice.
 * @param {string} doing
 * @param {() => Promise<string>} task
 * @param {string} failure
 */
async function run(doing, task, failure) {
  const setBusy = (/** @type {boolean} */ now) => {
    busy = now;
    for (const each of Object.values(controls)) setUsable(each, !now);
  };
  setBusy(true);
  clearNotice("backup");
  offers.replaceChildren();
  setText(status, doing);
  const outcome = await task().catch((error) => sentences(failure, reasonOf(error)));
  setText(status, outcome);
  setBusy(false);
  if (status.offsetParent) status.scrollIntoView({ block: "nearest" });
  else if (outcome) notify("backup", outcome);
}

async function exported() {
  const { files, count, problem } = await exportRecord();
  if (problem && !count) throw problem;
  store("backed-up", Date.now());
  const missing = problem ? sentences(tr("Any others could not be read."), reasonOf(problem)) : "";
  return { files, count, missing };
}

async function exportFiles() {
  const { files, count, missing } = await exported();
  if (files.length > 1) {
    const save = (/** @type {string} */ text, /** @type {number} */ part) =>
      button(tr("Save part {part}", { part }), () =>
        download(`shut-the-box-${today()}-${part}.json`, text),
      );
    offers.append(...files.map((text, index) => save(text, index + 1)));
    return tr("This is too much for one file. Save every part, and import each.");
  }
  const name = `shut-the-box-${today()}.json`;
  download(name, files[0]);
  // A share sheet takes a text file, and refuses one that is called JSON.
  const toSend = new File(files, name.replace(/json$/, "txt"), { type: "text/plain" });
  if (navigator.canShare?.({ files: [toSend] }))
    offers.append(button(tr("Send"), () => shareFile(toSend)));
  return sentences(
    plural(
      count,
      [
        "Look in your downloads for “{name}”, with {count} match.",
        "Look in your downloads for “{name}”, with {count} matches.",
      ],
      { name },
    ),
    missing,
    tr("If it is not there, use “Copy as text”."),
  );
}

/** @param {string[]} steps What to do with it. */
async function copyText(
  steps = [tr("Copy this, and keep it in a note or send it to yourself. “Paste” reads it back.")],
) {
  const { files, missing } = await exported();
  if (files[0].length > LONGEST_TO_COPY) return tr("This is too much to copy, so use Export.");
  const text = make("textarea", { readonly: "", rows: 3, "aria-label": tr("Your record") });
  text.value = files[0];
  const copier = button(tr("Copy"), () => copyLink(text, copier), {
    class: "primary",
    autofocus: "",
  });
  const list = make(
    steps.length > 1 ? "ol" : "div",
    {},
    ...steps.map((step) => make(steps.length > 1 ? "li" : "p", {}, step)),
  );
  formDialog(tr("Your record"), [list, make("div", { class: "sharing" }, text, copier)]);
  return missing;
}

/** The installed site starts empty, so the record goes across on the clipboard. */
export function carryAcross() {
  const steps = [
    tr("Copy your record, as the installed site starts empty."),
    hasHomeScreen()
      ? tr("Choose “Add to Home Screen” in your browser’s Share menu.")
      : tr("Choose “Add to Dock” in the File menu."),
    tr("Open it from there, and tap “Paste”."),
  ];
  return run(tr("Exporting…"), () => copyText(steps), exportFailed);
}

/** Takes a record, or a link to this site. An installed copy has no address bar. */
export function paste() {
  const text = make("textarea", { rows: 3 });
  const parts = [
    make("label", { class: "field" }, tr("Paste a record, or a link to a game"), text),
  ];
  formDialog(tr("Paste"), parts, tr("Open"), () => {
    const link = text.value.includes("shutbox-history")
      ? ""
      : text.value.match(/https?:\/\/\S+/)?.[0];
    if (link && !new URL(link).href.startsWith(root.href))
      throw new Error(tr("That link leads to another site."));
    if (!text.value.trim()) throw new Error(tr("Paste something first."));
    if (!link) return void importFrom(new Blob([text.value]), tr("That could not be imported."));
    // A link that differs only in its fragment would otherwise open beneath this panel.
    history.replaceState(null, "", link);
    location.reload();
  });
}

/**
 * @param {Blob} file
 * @param {string} failure
 */
function importFrom(file, failure) {
  /** @type {Parameters<typeof importRecord>[1]} */
  const watch = (stage, done, count) => {
    stopping.signal.throwIfAborted();
    const counts = { done: number(done), all: number(count) };
    progress.textContent =
      stage === "checking"
        ? tr("Matches checked: {done} of {all}…", counts)
        : tr("Matches saved: {done} of {all}…", counts);
    Object.assign(bar, { max: count, value: done });
  };
  const task = async () => {
    stopping = new AbortController();
    progress.textContent = tr("Reading the file…");
    bar.removeAttribute("value");
    meter.hidden = false;
    let news;
    try {
      news = await importRecord(file, watch);
    } catch (error) {
      if (stopping.signal.aborted) return tr("The import was cancelled. Nothing was changed.");
      return sentences(failure, reasonOf(error), tr("Nothing was changed."));
    } finally {
      if (document.activeElement === cancel) controls.import.focus();
      meter.hidden = true;
    }
    setText(status, "");
    await askAbout(await news());
    return sentences(...(await news()).sentences);
  };
  return run(
    tr("Checking every move. You can close this and play meanwhile."),
    task,
    tr("Something went wrong."),
  );
}

/** @param {ImportNews & {rules: string}} news */
async function askAbout({ namesakes, rules_question: question, rules }) {
  for (const { question, link, known } of namesakes) {
    const isSame = await ask(question, tr("The same person"), tr("Two people"));
    if (isSame !== null) change({ [link]: isSame ? known : "" });
  }
  if (!question || load("declined-rules") === rules) return;
  const isTaken = await ask(question, tr("Take the file’s"), tr("Keep these"));
  if (isTaken) change({ rules });
  if (isTaken === false) store("declined-rules", rules);
}

async function askAndClear() {
  const question = tr(
    "Delete every match and season in the history? This cannot be undone. The people and the house rules stay.",
  );
  if (!(await ask(question, tr("Delete them all")))) return;
  const task = () => clearHistory().then(() => tr("The history is cleared."));
  await run(tr("Clearing…"), task, tr("The history could not be cleared."));
}
