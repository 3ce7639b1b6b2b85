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
      postMessage({
        reply: JSON.stringify({ error: { kind: "fault", message: whyItFailed(error) } }),
      });
    } else {
      postMessage({ failed: whyItFailed(error) });
    }
  }
}

/**
 * A sentence that says why a call failed, or why the engine did not start or has died.
 * @param {unknown} error
 */
function whyItFailed(error) {
  // The console gets the whole error, for whoever looks after the site.
  console.warn(`${error}`, error instanceof Error ? (error.cause ?? "") : "");
  const detail = (`${error}`.trim().split("\n").at(-1) ?? "").slice(0, 100);
  const outOfMemory = /out of memory|MemoryError|allocat/i.test(detail);
  if (error instanceof Explained) return error.message;
  if (outOfMemory) return tr("This device ran out of memory.");
  return tr("The site has a fault (“{detail}”).", { detail });
}
