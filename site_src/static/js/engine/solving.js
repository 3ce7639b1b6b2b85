// A big box's odds are worked out in slices, so that the engine answers taps in between.

/**
 * Asks for one slice after another. An error from the engine is passed on to the caller.
 * @param {() => Promise<number>} solveMore Asks for one slice, and gives the share that is done.
 * @param {() => boolean} stillWanted
 * @param {HTMLProgressElement} [bar] Shows the share that is done.
 * @returns {Promise<boolean>} True once the odds are ready, or false if they were no longer wanted.
 */
export async function solveInSlices(solveMore, stillWanted, bar = undefined) {
  if (bar) bar.value = 0;
  while (stillWanted()) {
    const share = await solveMore();
    if (bar) bar.value = share;
    if (share === 1) return true;
  }
  return false;
}
