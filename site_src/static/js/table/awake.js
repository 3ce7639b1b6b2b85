// Keeps the screen on while a match is under way, since turns at a real table are slow.

/** @type {WakeLockSentinel | null} */
let lock = null;
let wanted = false;
let asking = false;

/** @param {boolean} awake */
export function keepAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  update();
}

async function update() {
  const held = lock !== null && !lock.released;
  if (wanted && !held && !asking && !document.hidden && navigator.wakeLock) {
    asking = true;
    lock = await navigator.wakeLock.request("screen").catch(() => null);
    asking = false;
  }
  if (!wanted) {
    lock?.release();
    lock = null;
  }
}

// The browser lets the lock go when the page is hidden, and WebKit refuses one without a recent tap.
document.addEventListener("visibilitychange", update);
document.addEventListener("click", update);
