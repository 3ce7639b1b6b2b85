// Keeps one version of the site, whole in each language that has been opened.
// The build puts `self.release` above this script.

const worker = /** @type {ServiceWorkerGlobalScope & {release: Release}} */ (
  /** @type {unknown} */ (self)
);
/** @typedef {Record<string, string>} Hashes By path. */
/** @typedef {{home: string, build: string, files: Hashes}} Edition The site in one language. */
/** @typedef {{version: string, shared: Hashes, editions: Edition[]}} Release */
/**
 * @typedef {object} Failure Why a release could not be stored. offline.js puts it into words.
 * @property {"connection" | "full" | "refused" | "missing" | "altered"} kind
 * @property {string} [page] The missing or altered file, unless it is in a hashed folder.
 */

const { release } = worker;
const root = new URL(worker.registration.scope);
const prefix = `shutbox:${root.pathname}:`;
const cacheName = prefix + release.version;
/** @type {Hashes} */
const hashes = Object.assign({}, release.shared, ...release.editions.map(({ files }) => files));

/** Notes on failed installs. It is outside `prefix`, where old versions' caches are deleted. */
const notesCache = `shutbox-failure:${root.pathname}`;
/** The latest `Failure`, which offline.js reads. */
const FAILURE_NOTE = new URL("failure.json", root);
/** The ids of the pages that were open when the release was first found faulty. */
const OPEN_PAGES_NOTE = new URL("open-pages.json", root);

const HASHED_PATH = /^(assets|runtime)\//;

/** @param {string} address The first edition is at the root, so every other is tried before it. */
const editionAt = (address) =>
  release.editions.findLast(({ home }) => address.startsWith(root + home)) ?? release.editions[0];

// Taking over at once is safe: an open page goes on finding its own files in the older cache.
worker.addEventListener("install", (event) => {
  event.waitUntil(install().then(() => worker.skipWaiting()));
});
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(reportTo(event)));

worker.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method !== "GET" || !url.href.startsWith(root.href)) return;
  event.respondWith(answer(event.request, url));
});

/**
 * A failed install leaves the version in use as it is. But a host that alters a file would then
 * keep players on that version for good. So if the release is still faulty on a later visit, this
 * worker takes over without its pages, and `answer` gets them from the network.
 */
async function install() {
  const failure = await storeRelease();
  if (!failure || (await shouldTakeOverDespite(failure))) {
    await caches.delete(notesCache);
    return;
  }
  throw new Error(`The release could not be stored: ${JSON.stringify(failure)}`);
}

/**
 * Visits are counted, and not attempts: the browser and the page may each try in one visit.
 * @param {Failure} failure
 */
async function shouldTakeOverDespite(failure) {
  try {
    const notes = await caches.open(notesCache);
    await notes.put(FAILURE_NOTE, new Response(JSON.stringify(failure)));
    // A weak signal is no fault of the release, and it is when the saved version is needed most.
    if (failure.kind === "connection") return false;

    const openNow = (await openPages()).map((page) => page.id);
    const note = await notes.match(OPEN_PAGES_NOTE);
    if (!note) {
      await notes.put(OPEN_PAGES_NOTE, new Response(JSON.stringify(openNow)));
      return false;
    }
    const openThen = await note.json();
    return openNow.some((id) => !openThen.includes(id));
  } catch {
    // With no room even for a note, there will never be room for the release.
    return true;
  }
}

async function openPages() {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.filter((page) => page.url.startsWith(root.href));
}

/** The languages of the open pages, and those that this version or an earlier one has stored. */
async function editionsToKeep() {
  const editions = new Set((await openPages()).map((page) => editionAt(page.url)));
  for (const edition of release.editions) {
    if (await fromAnyVersion(new URL(root + edition.home))) editions.add(edition);
  }
  return [...editions];
}

/**
 * Tells the page that asked how the offline copy stands.
 * @param {ExtendableMessageEvent} event
 */
async function reportTo({ data, source }) {
  // The install may have failed, or a browser short of space may have emptied the cache.
  const failure = await storeRelease();
  const whole = !failure;
  const { build } = editionAt(/** @type {Client} */ (source).url);
  if (data.build === build) await dropOldVersions(whole);
  source?.postMessage({ build, whole, failure });
}

class BadFile extends Error {
  /**
   * @param {"missing" | "altered"} kind
   * @param {string} path
   */
  constructor(kind, path) {
    super(`${root}${path} is ${kind}`);
    const isFolder = path === "" || path.endsWith("/");
    const file = isFolder ? `${path}index.html` : path;
    /** @type {Failure} */
    this.failure = HASHED_PATH.test(path) ? { kind } : { kind, page: file };
  }
}

/**
 * The pages go in last and together, so a cache that has a page has all that the page needs.
 * @returns {Promise<Failure | undefined>}
 */
async function storeRelease() {
  try {
    const cache = await caches.open(cacheName);
    const held = new Set((await cache.keys()).map((request) => request.url));
    const wanted = [release.shared, ...(await editionsToKeep()).map(({ files }) => files)];
    const missing = wanted
      .flatMap(Object.keys)
      .filter((path) => !held.has(new URL(path, root).href));
    const hashed = missing.filter((path) => HASHED_PATH.test(path));
    const pages = missing.filter((path) => !HASHED_PATH.test(path));
    await Promise.all(hashed.map(async (path) => cache.put(root + path, await obtain(path))));
    const responses = await Promise.all(pages.map(obtain));
    await Promise.all(pages.map((path, index) => cache.put(root + path, responses[index])));
    return undefined;
  } catch (error) {
    console.warn(`${error}`);
    if (error instanceof BadFile) return error.failure;
    if (error instanceof TypeError) return { kind: "connection" };
    const storageIsFull = error instanceof Error && error.name === "QuotaExceededError";
    return { kind: storageIsFull ? "full" : "refused" };
  }
}

/**
 * The cheapest copy of a file that has the right hash.
 * @param {string} path
 */
async function obtain(path) {
  const url = new URL(path, root);
  const sources = [
    () => fromAnyVersion(url),
    () => fetch(url, { cache: "force-cache" }),
    () => fetch(url, { cache: "reload" }),
  ];
  let response;
  for (const source of sources) {
    response = await source();
    if (!response?.ok) continue;
    const body = await response.arrayBuffer();
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
    const digits = Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (!digits.startsWith(hashes[path])) continue;
    return new Response(body, {
      headers: { "Content-Type": response.headers.get("Content-Type") ?? "" },
    });
  }
  throw new BadFile(response?.ok ? "altered" : "missing", path);
}

/** Newest first. */
const ourCaches = async () =>
  (await caches.keys()).filter((name) => name.startsWith(prefix)).reverse();

/** @param {URL} url */
async function fromAnyVersion(url) {
  for (const name of await ourCaches()) {
    const response = await caches.match(url, { cacheName: name });
    if (response) return response;
  }
  return undefined;
}

/**
 * @param {Request} request
 * @param {URL} url
 */
async function answer(request, url) {
  const path = url.pathname.slice(root.pathname.length).replace(/(^|\/)index\.html$/, "$1");
  if (Object.hasOwn(hashes, `${path}/`)) {
    return Response.redirect(`${root}${path}/${url.search}`);
  }
  const address = new URL(root + path);
  const kept = await (HASHED_PATH.test(path)
    ? fromAnyVersion(address)
    : caches.match(address, { cacheName }));
  if (kept) return kept;
  try {
    return await fetch(request);
  } catch (error) {
    const older = await fromAnyVersion(address);
    if (older) return older;
    if (request.mode !== "navigate") throw error;
    return pageWithoutNetwork(path, url.search);
  }
}

/**
 * For an address that is not stored: it is in another language, or there is no such page.
 * @param {string} path
 * @param {string} query
 */
async function pageWithoutNetwork(path, query) {
  const asked = editionAt(root + path);
  for (const { home } of [asked, ...release.editions]) {
    const notFound = await fromAnyVersion(new URL(`${home}404.html`, root));
    if (!notFound) continue;
    if (home === asked.home || !Object.hasOwn(hashes, path)) {
      return new Response(notFound.body, { status: 404, headers: notFound.headers });
    }
    const to = encodeURIComponent(path.slice(asked.home.length) + query);
    return Response.redirect(`${root}${home}offline/?to=${to}`);
  }
  return Response.error();
}

/** @param {string} name A cache's. Its pages go in last, so any home page shows that it is whole. */
async function hasPages(name) {
  const homes = release.editions.map(({ home }) => caches.match(root + home, { cacheName: name }));
  return (await Promise.all(homes)).some(Boolean);
}

/**
 * Only when the page that asked is the only one open, and no newer version is on its way.
 * @param {boolean} oursIsWhole Until it is, the last whole version is the offline copy.
 */
async function dropOldVersions(oursIsWhole) {
  const names = await ourCaches();
  const pages = await worker.clients.matchAll({ type: "window" });
  if (pages.length > 1 || worker.registration.installing || worker.registration.waiting) return;
  const newer = names.slice(0, names.indexOf(cacheName));
  for (const name of names.filter((each) => each !== cacheName)) {
    const isWhole = await hasPages(name);
    // The browser may go on with an unfinished update at any moment, and it needs what it stored.
    const isUnfinishedUpdate = !isWhole && newer.includes(name);
    const isTheOfflineCopy = isWhole && !oursIsWhole;
    if (!isUnfinishedUpdate && !isTheOfflineCopy) await caches.delete(name);
  }
}
