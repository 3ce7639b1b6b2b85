// What the screen needs from a match, whether it is on this device or in a room.
/** @import {PageAction, StoredRecord, View} from "../engine/shapes.js" */

/**
 * @typedef {object} Table
 * @property {View | null} view Null while it is opening: nothing can be played.
 * @property {StoredRecord | null} record
 * @property {number} rolls How many rolls `view` has seen. The dice tumble when it rises.
 * @property {number[]} picked Tiles that are down, but not yet final.
 * @property {boolean} helped Whether help was used on this choice.
 * @property {boolean} busy Whether an action is still to be shown.
 * @property {boolean} drives Whether this tab plays the computer's turns.
 * @property {boolean} canRematch
 * @property {(picked: number[], helped?: boolean) => void} pick
 * @property {(actions: PageAction[]) => void} act
 * @property {() => void} rematch
 * @property {(count: number) => number[]} throwDice The `dice` of a roll action.
 * @property {() => void} checkWithEngine Asks for the view again, as when the odds have become ready.
 * @property {() => Promise<StoredRecord>} [settled] For a table whose record can lag its view.
 * @property {string} [matchId]
 * @property {PageAction} [awaitedStart]
 * @property {string} [news] What the last action did, where the view does not show it.
 * @property {string} [offer] A room's main button, for somebody who has nothing to play.
 * @property {string} [typed]
 * @property {(typed: string) => void} [type] For a table with a score pad.
 * @property {boolean} [paused]
 * @property {(paused: boolean) => void} [pause] For a table that can seat the computer.
 */

/** @type {Table} Holds the place of a table that is still opening. */
export const waitingTable = {
  view: null,
  record: null,
  rolls: 0,
  picked: [],
  helped: false,
  busy: true,
  drives: false,
  canRematch: false,
  pick() {},
  act() {},
  rematch() {},
  checkWithEngine() {},
  throwDice: () => [],
};
