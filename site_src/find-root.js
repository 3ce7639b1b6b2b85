// Inlined in the 404 page, which does not know where the site lives. The service worker is at the
// root. Without one, the nearest manifest above this address is a language's, and names the root.
async function findRoot() {
  const worker = navigator.serviceWorker?.controller;
  if (worker) return new URL(".", worker.scriptURL);
  for (const folders = location.pathname.split("/").slice(0, -1); folders.length; folders.pop()) {
    const folder = `${location.origin}${folders.join("/")}/`;
    const response = await fetch(`${folder}manifest.webmanifest`).catch(() => null);
    const manifest = await response?.json().catch(() => null);
    if (manifest?.scope) return new URL(manifest.scope, folder);
  }
  return new URL("/", location.href);
}

const root = await findRoot();
for (const link of document.querySelectorAll("li a")) {
  link.setAttribute("href", root.href + link.getAttribute("href")?.slice(1));
}
export {};
