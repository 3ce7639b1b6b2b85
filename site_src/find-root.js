// Inlined in the 404 page, which does not know where the site lives: the nearest folder above
// this address that holds our manifest is the root.
const folders = location.pathname.split("/").slice(0, -1);
while (folders.length) {
  const root = `${location.origin}${folders.join("/")}/`;
  folders.pop();
  const response = await fetch(`${root}manifest.webmanifest`).catch(() => null);
  if (!response?.ok) continue;
  for (const link of document.querySelectorAll("li a")) {
    link.setAttribute("href", root + link.getAttribute("href")?.slice(1));
  }
  break;
}
export {};
