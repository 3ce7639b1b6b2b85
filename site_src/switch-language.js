// Inlined at the end of each page of a site that has several languages.
{
  const list = /** @type {HTMLElement} */ (document.getElementById("languages"));
  const links = [...list.querySelectorAll("a")];
  // As in ui/site.js, what is stored is named by the path of the site’s root.
  const key = `shutbox:${new URL(list.dataset.root ?? "", location.href).pathname}:language-offered`;

  /** True only once on a device. If that cannot be remembered, it is never true. */
  const isFirstTime = () => {
    try {
      const isFirst = localStorage.getItem(key) === null;
      localStorage.setItem(key, "yes");
      return isFirst;
    } catch {
      return false;
    }
  };

  // The address changes during a visit, so it is read as each link is about to be used.
  for (const link of document.querySelectorAll("a[hreflang]")) {
    const keepPlace = () => Object.assign(link, { search: location.search, hash: location.hash });
    for (const type of ["pointerdown", "focus", "click"]) link.addEventListener(type, keepPlace);
    // Somebody who has chosen a language needs no offer.
    link.addEventListener("click", isFirstTime);
  }

  /** @param {string} wanted Such as "de-AT". */
  const linkFor = (wanted) =>
    links.find((link) => link.hreflang === wanted) ??
    links.find((link) => link.hreflang.split("-")[0] === wanted.split("-")[0]);
  const preferred = navigator.languages.map(linkFor).find(Boolean);
  const offer = document.getElementById(`offer-${preferred?.hreflang}`);
  if (offer && isFirstTime()) {
    offer.hidden = false;
    offer.querySelector("button")?.addEventListener("click", () => offer.remove());
  }
}
