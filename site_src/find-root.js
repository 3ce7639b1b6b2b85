// Inlined in the 404 page, which does not know where the site lives. The nearest folder above this
// address that holds one of our manifests is a language's, and the manifest's scope is the root.
const folders = location.pathname.split("/").slice(0, -1);
while (folders.length) {
  const folder = `${location.origin}${folders.join("/")}/`;
  folders.pop();
  const response = await fetch(`${folder}manifest.webmanifest`).catch(() => null);
  const manifest = await response?.json().catch(() => null);
  if (!manifest?.scope) continue;
  const root = new URL(manifest.scope, folder);
  for (const link of document.querySelectorAll("li a")) {
    link.setAttribute("href", root.href + link.getAttribute("href")?.slice(1));
  }
  break;
}
export {};
