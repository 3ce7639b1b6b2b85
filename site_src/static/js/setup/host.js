// What the panels that set up a match need from the game page.
/** @import {StartChoice} from "../engine/shapes.js" */
/** @import {LocalTable} from "../table/local-table.js" */

/**
 * @typedef {object} Host
 * @property {LocalTable} local
 * @property {(choice: StartChoice, question?: string) => Promise<boolean>} startMatch False if
 *   the player would rather keep the match under way.
 * @property {() => void} showMatch
 * @property {(purpose?: "backup" | "install" | "paste") => void} openHistory
 * @property {(() => void) | null} online Null if this site has no relays.
 */

export {};
