// Inlined in the head of each page that has a script, so that it runs before anything is drawn.
{
  // A link may ask for another box than the one in the page. See game.css.
  const asksForSomething = location.search !== "" || location.hash.startsWith("#room");
  if (asksForSomething) document.documentElement.setAttribute("data-link", "");

  // A phone's own Share button sends the canonical address, which has no query and no fragment.
  // So that is dropped if the address has either, or as soon as the visitor could add one.
  const dropCanonical = () => document.querySelector("link[rel=canonical]")?.remove();
  if (location.search || location.hash) dropCanonical();
  for (const type of ["click", "keydown", "change", "hashchange"]) {
    addEventListener(type, dropCanonical, { capture: true, once: true });
  }
}
