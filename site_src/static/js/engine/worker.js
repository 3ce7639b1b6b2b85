// Runs the Python engine, away from the page.
import { tr } from "../ui/language.js";
import { boot, Explained } from "./boot.js";

/** @type {(request: string, attachment?: Uint8Array) => string} */
let handle;

onmessage = ({ data }) => (data.boot ? start(data.boot) : answer(data));

/** @param {Parameters<typeof boot>[0] & {lockName: string}} settings */
async function start(settings) {
  try {
    handle = await boot(settings, (progress) => postMessage({ progress }));
    postMessage({ ready: true });
    holdWhileAlive(settings.lockName);
  } catch (error) {
    postMessage({ failed: whyItFailed(error) });
  }
}

/**
 * The page learns of this worker's death, however sudden, when the lock comes free.
 * @param {string} lockName
 */
function holdWhileAlive(lockName) {
  const hold = () => {
    postMessage({ holdsLock: true });
    return new Promise(() => {});
  };
  navigator.locks?.request(lockName, hold).catch(() => {}); // Blocked storage refuses locks too.
}

/** @param {{request: string, attachment?: Uint8Array}} call */
function answer({ request, attachment }) {
  try {
    postMessage({ reply: handle(request, attachment) });
  } catch (error) {
    // Python survives its own exceptions, and nothing else.
    if (error instanceof Error && error.name === "PythonError") {
      postMessage({ reply: JSON.stringify({ error: { kind: "fault", message: fault(error) } }) });
    } else {
      postMessage({ failed: whyItFailed(error) });
    }
  }
}

/**
 * The console gets the whole error, for whoever looks after the site.
 * @param {unknown} error
 */
function summaryOf(error) {
  console.warn(`${error}`, error instanceof Error ? (error.cause ?? "") : "");
  const lastLine = `${error}`.trim().split("\n").at(-1) ?? "";
  const outOfMemory = /out of memory|MemoryError|allocat/i.test(lastLine);
  return { outOfMemory, detail: lastLine.slice(0, 100) };
}

/**
 * A sentence that says why the engine did not start, or has died.
 * @param {unknown} error
 */
function whyItFailed(error) {
  const { outOfMemory, detail } = summaryOf(error);
  if (error instanceof Explained) return error.message;
  if (outOfMemory) return tr("This device ran out of memory.");
  return tr("The site has a fault (“{detail}”).", { detail });
}

/**
 * The reason that one call failed, worded like the engine's own refusals.
 * @param {Error} error
 */
function fault(error) {
  const { outOfMemory, detail } = summaryOf(error);
  if (outOfMemory) return tr("this device ran out of memory");
  return tr("the site has a fault (“{detail}”)", { detail });
}
