// This device's clock.

/** In seconds since 1970. */
export const now = () => Math.floor(Date.now() / 1000);

/** Another device's clock may be a little ahead. A match that began after this had a wrong one. */
export const soon = () => now() + 3600;

/**
 * The minutes that the clock is, or was, ahead of UTC.
 * @param {number} time In milliseconds since 1970.
 */
export const clockOffset = (time = Date.now()) => -Math.trunc(new Date(time).getTimezoneOffset());

/**
 * The date that a clock with this offset shows.
 * @param {number} time
 */
export const dateAt = (time, offset = clockOffset(time)) =>
  new Date(time + offset * 60_000).toISOString().slice(0, 10);

export const today = () => dateAt(Date.now());
