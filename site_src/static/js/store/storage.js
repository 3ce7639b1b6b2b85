// localStorage that never throws: the game plays on when it is blocked or full.
import { namespace } from "../ui/site.js";

/**
 * Every key. docs/formats.md says what each holds.
 * @typedef {"summary" | `outbox:${string}`} RecordKey
 * @typedef {"match" | `day:${string}` | `challenge:${string}` | "reply" | "sent" | `aside:${string}` | "practice-set"} PlayKey
 * @typedef {"last-room" | `room:${string}`} RoomKey
 * @typedef {"settings" | "voice" | "told" | "backed-up" | "declined-rules"} DeviceKey
 * @typedef {"people" | "practice" | "days" | "bests" | "recent" | "filed"} RetiredKey
 * @typedef {RecordKey | PlayKey | RoomKey | DeviceKey | RetiredKey} Key
 */

/** @type {Map<string, unknown>} What could not be stored lasts until the page is closed. */
const unsaved = new Map();

/** @param {Key} key */
export function read(key) {
  try {
    return localStorage.getItem(namespace + key);
  } catch {
    return null;
  }
}

/**
 * @param {Key} key
 * @param {string | null} text Null removes it.
 * @returns {boolean} Whether it worked.
 */
export function write(key, text) {
  unsaved.delete(key);
  try {
    if (text === null) localStorage.removeItem(namespace + key);
    else localStorage.setItem(namespace + key, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string | null} text
 * @returns {any} Null if it is not JSON.
 */
export function parse(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}

/** @param {Key} key */
export const load = (key) => unsaved.get(key) ?? parse(read(key));

/**
 * @param {Key} key
 * @param {unknown} value
 * @returns {boolean} Whether it will outlast the page.
 */
export function store(key, value) {
  const saved = write(key, JSON.stringify(value));
  if (!saved) unsaved.set(key, value);
  return saved;
}

/** @param {"outbox:" | "day:" | "challenge:" | "aside:" | "room:"} prefix */
export function keys(prefix) {
  const found = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(namespace)) found.add(key.slice(namespace.length));
    }
  } catch {
    // Storage is blocked.
  }
  return /** @type {Key[]} */ ([...found].filter((key) => key.startsWith(prefix)).sort());
}

/**
 * Calls back when another tab writes a key that starts with this.
 * @param {Key} prefix
 * @param {() => void} onChange
 */
export function watch(prefix, onChange) {
  addEventListener("storage", ({ key }) => key?.startsWith(namespace + prefix) && onChange());
}
