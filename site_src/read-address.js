// Inlined in the head of each page that has a script, so that it runs before anything is drawn.
{
  // A link may ask for another box than the one in the page. See game.css.
  const asksForSomething = location.search !== "" || /^#(room|challenge)/.test(location.hash);
  if (asksForSomething) document.documentElement.setAttribute("data-link", "");

  // The baked table that a link's first roll needs would otherwise wait for the page's script.
  const { tables, firstBox = "" } = document.currentScript?.dataset ?? {};
  const pairs = location.search.slice(1).split("&");
  const isFirstBox = firstBox.split("&").every((pair) => pairs.includes(pair));
  if (tables && (isFirstBox || location.search.includes("rounds="))) {
    const href = `${tables}/${isFirstBox ? "first-box" : "starts"}.json`;
    const hint = { rel: "preload", as: "fetch", crossOrigin: "anonymous", href };
    document.head.append(Object.assign(document.createElement("link"), hint));
  }

  // A phone's own Share button sends the canonical address, which has no query and no fragment.
  // So that is dropped if the address has either, or as soon as the visitor could add one.
  const dropCanonical = () => document.querySelector("link[rel=canonical]")?.remove();
  if (location.search || location.hash) dropCanonical();
  for (const type of ["click", "keydown", "change", "hashchange"]) {
    addEventListener(type, dropCanonical, { capture: true, once: true });
  }
}
