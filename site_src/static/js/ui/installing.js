// Safari gives an installed site storage of its own, and clears the browser's after a week away.

/** Every browser on an iPhone or iPad is Safari inside, and an iPad says that it is a Mac. */
const isSafari = () =>
  /iPhone|iPad|Macintosh/.test(navigator.userAgent) &&
  !/(Chrome|Firefox)\//.test(navigator.userAgent);

/** On an iPhone's Home Screen the media query can be false (WebKit bug 264218). */
const isInstalled = () =>
  matchMedia("(display-mode: standalone)").matches ||
  ("standalone" in navigator && navigator.standalone === true);

export const installingStartsEmpty = () => isSafari() && !isInstalled();

/** Links open in the browser's copy, and not in this one. */
export const isInstalledApart = () => isSafari() && isInstalled();

export const hasHomeScreen = () =>
  /iPhone|iPad/.test(navigator.userAgent) || navigator.maxTouchPoints > 1;
