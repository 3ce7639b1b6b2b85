// Inlined in the head of each page of a site that has several languages.
{
  const data = /** @type {HTMLElement} */ (document.currentScript).dataset;
  const root = new URL(data.root ?? "", location.href);
  // As in store/storage.js, what is stored is named by the path of the site's root.
  const key = `shutbox:${root.pathname}:language`;
  /** @type {Record<string, string>} This page in each language. */
  const pages = JSON.parse(data.pages ?? "");
  const here = document.documentElement.lang;

  /** @param {string} [choice] Stores it. Gives the stored choice, or null if there is none. */
  const chosen = (choice) => {
    try {
      if (choice) localStorage.setItem(key, choice);
      return localStorage.getItem(key);
    } catch {
      return here; // An offer whose answer cannot be remembered would come on every page.
    }
  };
  // The page about an unstored language undoes the choice of it, which would only lead back there.
  const choice = chosen("stays" in data ? here : "");
  // The site's own links keep to their language, so only a link from outside is led elsewhere.
  const followsChoice = !document.referrer.startsWith(root.href);
  if (choice && choice !== here && choice in pages && followsChoice) {
    location.replace(pages[choice] + location.search + location.hash);
  }

  addEventListener("DOMContentLoaded", () => {
    // The address changes during a visit, so it is read as each link is about to be used.
    for (const link of document.querySelectorAll("a[hreflang]")) {
      const keepPlace = () => Object.assign(link, { search: location.search, hash: location.hash });
      for (const type of ["pointerdown", "focus", "click"]) link.addEventListener(type, keepPlace);
      link.addEventListener("click", () => chosen(link.getAttribute("hreflang") ?? ""));
    }
    /** @param {string} wanted Such as "de-AT". */
    const builtFor = (wanted) =>
      wanted in pages
        ? wanted
        : Object.keys(pages).find((code) => code.split("-")[0] === wanted.split("-")[0]);
    const offer = document.getElementById(
      `offer-${navigator.languages.map(builtFor).find(Boolean)}`,
    );
    if (!offer || choice) return;
    offer.hidden = false;
    document.documentElement.toggleAttribute("data-offering", true);
    offer.querySelector("button")?.addEventListener("click", () => {
      chosen(here);
      offer.remove();
      document.documentElement.removeAttribute("data-offering");
    });
  });
}
