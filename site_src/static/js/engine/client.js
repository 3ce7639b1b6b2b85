// The page's side of the engine: one call at a time, and the player's own match first.
/** @import {Calls} from "./shapes.js" */
import { tr } from "../ui/language.js";
import { randomHex } from "../ui/random.js";
import { config, namespace, root } from "../ui/site.js";

const SILENCE_LIMIT_MS = 20_000;
/** How long other work may keep the player's own match waiting. */
const HOLD_UP_LIMIT_MS = 10_000;
const MOST_RESTARTS = 3;
/** These answer a player's taps. They go first, and may be sent again after a restart. */
const URGENT = ["play.act", "pad.read"];
const KEEPS_STOPPING = tr("It keeps stopping.");
const NO_ANSWER = tr("It stopped answering.");
const STOPPED = {
  kind: "stopped",
  message: tr("The game had to restart while it was working on that."),
};

/** @typedef {{request: string, attachment?: Uint8Array, urgent: boolean, settle: (reply: any) => void}} Call */

const WORKER = new URL("worker.js", import.meta.url);

async function refetchWorker() {
  const signal = AbortSignal.timeout(SILENCE_LIMIT_MS);
  await (await fetch(WORKER, { cache: "reload", signal })).text();
}

export class EngineError extends Error {
  /** @param {{kind: string, message: string}} error */
  constructor({ kind, message }) {
    super(message);
    this.kind = kind;
  }
}

class Engine extends EventTarget {
  /** @type {"loading" | "ready" | "failed"} */
  state = "loading";
  progress = 0;
  /** Why it failed, as a sentence. Empty in a browser that is too old: the page says that. */
  problem = "";
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Call[]} */
  #waiting = [];
  /** @type {Call | undefined} */
  #sent;
  /** @type {Set<string>} Requests that killed or stalled it. Many callers would simply ask again. */
  #fatalRequests = new Set();
  #restarts = 0;
  #watchdog = 0;
  #holdUpTimer = 0;
  #onIdle = () => {};
  /** Resolves once it has started and answered what was waiting. Lesser work can then begin. */
  caughtUp = new Promise((resolve) => (this.#onIdle = () => resolve(undefined)));

  /** @param {boolean} afresh Whether to download everything again. */
  async start(afresh = false) {
    this.#worker?.terminate();
    this.#worker = null;
    this.progress = 0;
    clearTimeout(this.#watchdog);
    this.#setState("loading");
    if (document.querySelector(".too-old")) return this.#fail("");
    if (typeof WebAssembly !== "object") {
      return this.#fail(tr("This browser has no WebAssembly, or has it switched off."));
    }
    // The cache may hold a bad copy of the worker's own script. `boot` sees to the other files.
    if (afresh) await refetchWorker().catch(() => {});
    const worker = new Worker(WORKER, { type: "module" });
    const lockName = `${namespace}engine:${randomHex(8)}`;
    const died = (/** @type {string} */ why) => {
      if (worker === this.#worker) this.#restartOrFail(why);
    };
    this.#worker = worker;
    worker.onerror = () =>
      died(
        navigator.onLine
          ? tr("One of its files is missing or was blocked.")
          : tr("You are offline."),
      );
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if (data.failed) died(data.failed);
      else if (data.holdsLock) navigator.locks.request(lockName, () => died(KEEPS_STOPPING));
      else this.#receive(data);
    };
    const { downloads, lock } = config;
    const touchPoints = navigator.maxTouchPoints;
    worker.postMessage({
      boot: { root: root.href, downloads, lock, lockName, afresh, touchPoints },
    });
    this.#resetWatchdog();
  }

  /**
   * Waits until the engine is ready, however long that takes.
   * @template {keyof Calls} Name
   * @param {Name} call
   * @param {Calls[Name]["request"]} parameters
   * @param {Uint8Array} [attachment]
   * @returns {Promise<Calls[Name]["reply"]>}
   */
  call(call, parameters, attachment = undefined) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({
        request: JSON.stringify({ call, ...parameters }),
        attachment,
        urgent: URGENT.includes(call),
        settle: ({ result, error }) => (error ? reject(new EngineError(error)) : resolve(result)),
      });
      this.#sendNext();
    });
  }

  #sendNext() {
    if (this.state !== "ready" || !this.#waiting.length) return;
    const next = this.#waiting.find((call) => call.urgent) ?? this.#waiting[0];
    if (this.#sent) {
      // Reading a large file takes one long call, and a restart would lose the import.
      const mustGiveWay = next.urgent && !this.#sent.urgent && !this.#sent.attachment;
      if (mustGiveWay && !this.#holdUpTimer) {
        this.#holdUpTimer = setTimeout(() => this.#restartOrFail(NO_ANSWER), HOLD_UP_LIMIT_MS);
      }
      return;
    }
    this.#sent = next;
    this.#waiting = this.#waiting.filter((call) => call !== next);
    const { request, attachment } = this.#sent;
    if (this.#fatalRequests.has(request)) {
      this.#answer({ error: STOPPED });
      this.#sendNext();
      return;
    }
    this.#worker?.postMessage({ request, attachment });
    this.#resetWatchdog();
  }

  /** @param {object} reply */
  #answer(reply) {
    const call = this.#sent;
    this.#sent = undefined;
    clearTimeout(this.#holdUpTimer);
    this.#holdUpTimer = 0;
    call?.settle(reply);
  }

  /** @param {{progress?: number, ready?: boolean, reply: string}} data */
  #receive(data) {
    if (data.progress !== undefined) {
      this.progress = data.progress;
      this.dispatchEvent(new Event("change"));
    } else if (data.ready) {
      this.#setState("ready");
    } else {
      this.#restarts = 0;
      this.#answer(JSON.parse(data.reply));
    }
    this.#resetWatchdog();
    this.#sendNext();
    if (this.state === "ready" && !this.#sent) this.#onIdle();
  }

  /** Only silence counts as failure: a slow download that is still moving never does. */
  #resetWatchdog() {
    clearTimeout(this.#watchdog);
    if (this.state === "ready" && !this.#sent) return;
    const downloading = this.state === "loading" && this.progress < 1;
    this.#watchdog = setTimeout(
      () => this.#restartOrFail(downloading ? tr("The download stalled.") : NO_ANSWER),
      SILENCE_LIMIT_MS * (downloading ? 1 : 2),
    );
  }

  /** @param {string} why */
  #restartOrFail(why) {
    if (this.#sent && !this.#sent.urgent) this.#fatalRequests.add(this.#sent.request);
    this.#answer({ error: STOPPED });
    if (this.state === "ready" && this.#restarts < MOST_RESTARTS) {
      this.#restarts += 1;
      this.start();
    } else {
      this.#fail(why);
    }
  }

  /** @param {string} why */
  #fail(why) {
    clearTimeout(this.#watchdog);
    this.#worker?.terminate();
    this.#worker = null;
    this.#restarts = 0;
    this.problem = why;
    this.#setState("failed");
  }

  /** @param {Engine["state"]} state */
  #setState(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}

export const engine = new Engine();
