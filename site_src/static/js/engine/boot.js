// Downloads Pyodide and the engine side by side, with real progress, and starts them.
import { tr } from "../ui/language.js";

/** @typedef {Record<string, {path: string, size: number}>} Downloads */

const FILTERED = tr("A network filter or a Wi-Fi sign-in page got in the way.");
const DAMAGED = tr("One of its files arrived damaged.");
const REFUSALS = [401, 403, 407, 451, 511];
const PROGRESS_EVERY_MS = 200;

/** A failure whose message is a sentence for the player. */
export class Explained extends Error {}

/** @param {Response} response */
function whyUnusable({ ok, status, headers }) {
  if (REFUSALS.includes(status)) {
    return tr("A network filter or the site refused it (error {status}).", { status });
  }
  if (status >= 500 || status === 429) {
    return tr("The site is having trouble (error {status}).", { status });
  }
  if (!ok) return tr("One of its files is missing from the site (error {status}).", { status });
  return headers.get("Content-Type")?.includes("html") ? FILTERED : "";
}

const whyUnreachable = () =>
  navigator.onLine ? tr("The site could not be reached.") : tr("You are offline.");

/** @param {Uint8Array} firstBytes */
const looksLikeAPage = (firstBytes) =>
  /^\s*</.test(new TextDecoder().decode(firstBytes.subarray(0, 64)));

/**
 * @param {{root: string, downloads: Downloads, lock: object, afresh: boolean, touchPoints: number}} settings
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<(request: string, attachment?: Uint8Array) => string>}
 */
export async function boot({ root, downloads, lock, afresh, touchPoints }, onProgress) {
  // Pyodide has a path that avoids a crash on iOS. An iPad says that it is a Mac, and only its
  // touch screen gives it away, which a worker cannot see for itself.
  if (touchPoints > 1 && navigator.userAgent.includes("Macintosh")) {
    Object.defineProperty(navigator, "userAgent", { value: `${navigator.userAgent} iPad` });
  }

  const address = (/** @type {string} */ name) => root + downloads[name].path;
  const total = Object.values(downloads).reduce((sum, file) => sum + file.size, 0);
  let received = 0;
  let reportedAt = -Infinity;

  /** @type {(error: unknown) => void} */
  let reject;
  /** @type {Promise<never>} `loadPyodide` hangs on a failure, so each one is routed here. */
  const failure = new Promise((_, fail) => {
    reject = fail;
  });

  /**
   * Reports the cause at once, because whatever reads the stream learns only that it failed.
   * @param {string} name
   * @param {string} why
   * @returns {never}
   */
  function giveUp(name, why) {
    const error = new Explained(why, { cause: name });
    reject(error);
    throw error;
  }

  /** @param {number} bytes Redrawing the bar for every chunk would slow the start. */
  function count(bytes) {
    received += bytes;
    if (received < total && performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
    reportedAt = performance.now();
    onProgress(received / total);
  }

  /** @param {string} name */
  async function download(name) {
    // A retry must get past a bad copy in the browser's cache.
    const response = await fetch(address(name), { cache: afresh ? "reload" : "default" }).catch(
      () => giveUp(name, whyUnreachable()),
    );
    const why = whyUnusable(response);
    if (why || !response.body) giveUp(name, why || DAMAGED);
    const reader = response.body.getReader();
    let size = 0;
    const counted = new ReadableStream({
      async pull(controller) {
        const { value } = await reader.read().catch(() => ({ value: undefined }));
        if (!value) {
          if (size < downloads[name].size) giveUp(name, tr("A download was cut off."));
          return controller.close();
        }
        if (size === 0 && looksLikeAPage(value)) giveUp(name, FILTERED);
        size += value.length;
        if (size > downloads[name].size) giveUp(name, DAMAGED);
        count(value.length);
        controller.enqueue(value);
      },
    });
    return new Response(counted, { headers: { "Content-Type": "application/wasm" } });
  }

  /** @param {string} name */
  async function inflate(name) {
    const stream = (await download(name)).body?.pipeThrough(new DecompressionStream("gzip"));
    const bytes = new Response(stream).arrayBuffer();
    return new Uint8Array(await bytes.catch(() => giveUp(name, DAMAGED)));
  }

  /** @param {string} name */
  async function script(name) {
    // `import` reports no progress and no cause, so the file is fetched into the cache first.
    await (await download(name)).arrayBuffer();
    return import(address(name)).catch(() => giveUp(name, DAMAGED));
  }

  /** @param {string} name */
  async function compile(name) {
    return WebAssembly.compileStreaming(await download(name)).catch((error) => {
      const outOfMemory = /memory/i.test(error.message);
      if (outOfMemory || !(error instanceof WebAssembly.CompileError)) throw error;
      const forbidden = /Content.Security|CSP|embedder/i.test(error.message);
      return giveUp(name, forbidden ? tr("The site’s host does not allow WebAssembly.") : DAMAGED);
    });
  }

  // The scripts go first, so that they are parsed while the rest arrives.
  const scripts = Promise.all([script("pyodide.js"), script("pyodide.asm.js")]);
  const compiled = compile("pyodide.asm.wasm");
  const stdlib = inflate("stdlib.bin");
  const engine = inflate("engine.bin");
  const catalog = "catalog.bin" in downloads ? inflate("catalog.bin") : null;
  Promise.all([compiled, stdlib, engine, catalog, scripts]).catch((error) => reject(error));

  async function start() {
    const [{ loadPyodide }] = await scripts;
    // Pyodide has no way to be handed its files, so its two requests are answered from here.
    self.fetch = async (url) => new Response(`${url}`.endsWith(".zip") ? await stdlib : null);
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const module = await compiled;
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
    const pyodide = await loadPyodide({
      indexURL: new URL(".", address("pyodide.js")).href,
      lockFileContents: lock,
    });
    pyodide.FS.writeFile("/engine.zip", await engine);
    pyodide.pyimport("sys").path.insert(0, "/engine.zip");
    if (catalog) {
      const words = pyodide.toPy(await catalog);
      pyodide.pyimport("shutbox.language.compiled").use_compiled_catalog(words);
    }
    const { handle } = pyodide.pyimport("shutbox.web.api");
    // sitecustomize.py switched collection off for the start. What has loaded is never garbage.
    const collector = pyodide.pyimport("gc");
    collector.freeze();
    collector.enable();
    return (/** @type {string} */ request, /** @type {Uint8Array=} */ attachment) => {
      if (!attachment) return handle(request);
      const bytes = pyodide.toPy(attachment);
      try {
        return handle(request, bytes);
      } finally {
        bytes.destroy();
      }
    };
  }

  return Promise.race([start(), failure]);
}
