// How long a room lasts. A relay must keep it for as long as the way back to it is offered.
const HOUR = 60 * 60;

export const WAY_BACK_SECONDS = 12 * HOUR;
export const MESSAGE_SECONDS = 24 * HOUR;
/** A message with less than this left is sent again. */
export const RENEWAL_SECONDS = WAY_BACK_SECONDS + HOUR;
export const FLAG_SECONDS = 6 * HOUR;
