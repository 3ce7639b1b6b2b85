// Installs the offline copy, and says how it stands.
import { engine } from "./client.js";
import { button, setText } from "../ui/dom.js";
import { tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { config, root } from "../ui/site.js";

const NOT_SAVED = tr("The offline copy could not be saved.");
const NOT_UPDATED = tr("You can play offline, but the site could not be updated.");

const script = new URL("sw.js", root);
const line = document.getElementById("offline") ?? document.createElement("p");

/** @typedef {{kind: string, page?: string}} Failure As the service worker reports it. */

/** @type {{why: string, wayOut?: HTMLElement} | null} Why this visit could not get an update. */
let updateProblem = null;

/** Once the engine has loaded, the copy is made from the browser's cache and slows nothing. */
export const keepOfflineLater = () => engine.caughtUp.then(keepOffline);

export async function keepOffline() {
  updateProblem = null;
  try {
    const workers = navigator.serviceWorker;
    if (!workers) return say(tr("This browser, or this address, cannot keep an offline copy."));
    workers.onmessage = ({ data }) => showReport(data);
    const registration = await workers.register(script, { scope: root.pathname });
    registration.onupdatefound = () => followInstall(registration);
    followInstall(registration);
    if (!registration.active) {
      return say(tr("Saving a copy for offline play…"));
    }
    // A message would wake the old worker as it hands over, and Chromium then puts that off.
    if (registration.installing ?? registration.waiting) return say(tr("Saving a new version…"));
    askForReport(registration);
    registration.update().catch(() => explainNoUpdate(registration));
  } catch {
    sayFailed(NOT_SAVED, tr("The browser or the site did not allow it."));
  }
}

/** @param {ServiceWorkerRegistration} registration */
function askForReport(registration) {
  registration.active?.postMessage({ build: config.build });
}

/**
 * Asks for a report once the worker that is arriving, if any, has taken over or failed to install.
 * @param {ServiceWorkerRegistration} registration
 */
function followInstall(registration) {
  const arriving = registration.installing ?? registration.waiting;
  if (!arriving) return;
  let installed = arriving.state !== "installing";
  arriving.addEventListener("statechange", async () => {
    if (arriving.state === "activated") {
      updateProblem = null;
      askForReport(registration);
    } else if (arriving.state !== "redundant") {
      installed = true;
    } else if (!installed) {
      updateProblem = { why: inWords(await lastInstallFailure()) };
      if (registration.active) askForReport(registration);
      else sayFailed(NOT_SAVED, updateProblem.why);
    }
  });
}

/** @returns {Promise<Failure | undefined>} */
async function lastInstallFailure() {
  const cacheName = `shutbox-failure:${root.pathname}`;
  const address = new URL("failure.json", root);
  const note = await caches.match(address, { cacheName }).catch(() => undefined);
  return note?.json();
}

/** @param {Failure | undefined} failure */
function inWords(failure) {
  const page = failure?.page;
  switch (failure?.kind) {
    case "connection":
      return tr("The connection was lost.");
    case "full":
      return tr("The browser’s storage is full.");
    case "refused":
      return tr("The browser would not store it.");
    case "missing":
      return page
        ? tr("The file {page} is missing.", { page })
        : tr("One of its files is missing.");
    case "altered":
      return page
        ? tr("The file {page} was altered on its way here.", { page })
        : tr("One of its files was altered on its way here.");
    default:
      return tr("The download did not finish.");
  }
}

/** @param {{build: string, whole: boolean, failure?: Failure}} report From the worker in charge. */
function showReport({ build, whole, failure }) {
  const newVersion =
    build === config.build ? [] : [tr("A new version will start when you reload.")];
  if (!whole) {
    sayFailed(NOT_SAVED, inWords(failure), newVersion);
  } else if (updateProblem) {
    sayFailed(NOT_UPDATED, updateProblem.why, newVersion);
    if (updateProblem.wayOut) line.append(" ", updateProblem.wayOut);
  } else {
    say(tr("✓ Ready to play offline."), ...newVersion);
    line.toggleAttribute("data-ready", !newVersion.length);
  }
}

/** @param {string[]} sentences */
function say(...sentences) {
  setText(line, sentences.join(" "));
  line.removeAttribute("data-ready");
}

/**
 * @param {string} what
 * @param {string} why
 * @param {string[]} more
 */
function sayFailed(what, why, more = []) {
  say(what, why, tr("It will be tried again next time."), ...more);
  addEventListener("online", keepOffline, { once: true });
}

/**
 * No new worker can arrive to put this right, so the player is offered the site as it now is.
 * @param {ServiceWorkerRegistration} registration
 */
async function explainNoUpdate(registration) {
  const response = await fetch(script, { cache: "no-store", redirect: "manual" }).catch(() => null);
  if (!response) return; // Without a network there is simply no update.
  const leave = () => registration.unregister().then(() => location.reload());
  if (response.type === "opaqueredirect") {
    updateProblem = { why: tr("It seems to have moved.") };
    notify(
      "moved",
      tr(
        "This site seems to have moved, and you are playing a saved copy. Your history stays at this address, so export it from History before you go, and import it there.",
      ),
      { [tr("Go to the new address")]: leave, [tr("Not now")]: () => clearNotice("moved") },
    );
  } else {
    const { ok, status } = response;
    const why = ok ? tr("It sent the wrong file.") : tr("It sent error {status}.", { status });
    updateProblem = { why, wayOut: button(tr("Stop using the saved copy"), leave) };
  }
  askForReport(registration);
}
