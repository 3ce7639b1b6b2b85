// What a page's address asks for.

/** The page's query, percent-decoded. A stray "%" is left as it is. */
export const ownQuery = () =>
  [...new URLSearchParams(location.search)].map((pair) => pair.join("=")).join("&");

/**
 * Whether the query has any of these fields, however a mail or chat program has mangled it.
 * @param {string[]} fields
 */
export const asksFor = (fields) =>
  new RegExp(`(^|[&?;])\\s*(${fields.join("|")})\\s*=`, "i").test(ownQuery().replaceAll("-", "_"));

export const isRoomLink = () => location.hash.startsWith("#room");

/** @returns {string | undefined} */
export const challengeInAddress = () => location.hash.match(/^#challenge(?:=|%3d)?(.*)/i)?.[1];
