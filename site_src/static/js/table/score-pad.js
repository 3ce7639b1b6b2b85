// The score pad, for a real box: the tiles left standing or a typed score, and corrections.
/** @import {StoredRecord} from "../engine/shapes.js" */
/** @import {Taps} from "./taps.js" */
import { engine } from "../engine/client.js";
import { entriesWithKeys } from "../store/database.js";
import { waitingMatches } from "../store/outbox.js";
import { ask } from "../ui/dialogs.js";
import { byId, inputById, make, onButton, reasonOf } from "../ui/dom.js";
import { formDialog } from "../ui/form-dialog.js";
import { hold } from "../ui/guard.js";
import { sentences, tr } from "../ui/language.js";
import { attempt } from "../ui/notices.js";

const field = inputById("pad-score");
const cannotWrite = (/** @type {unknown} */ error) =>
  sentences(tr("That can’t be written down."), reasonOf(error));

export class ScorePad {
  #taps;
  #writing = false;
  /** The match and the turn that the field's text belongs to. */
  #turn;

  /** @param {Taps} taps */
  constructor(taps) {
    this.#taps = taps;
    this.#turn = this.#currentTurn;
    onButton(byId("rack"), (tile) => this.#tapTile(Number(tile.dataset.id)));
    field.addEventListener("input", () => {
      taps.remark = "";
      taps.table.type?.(field.value);
    });
    field.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") this.#next();
    });
    byId("pad-next").addEventListener("click", () => this.#next());
    byId("pad-shut").addEventListener("click", () => this.#writeDown([], ""));
    byId("take-back").addEventListener("click", () => this.#takeBack());
    onButton(byId("scoreboard"), (score) => attempt(() => this.#correct(score)));
    field.value = taps.table.typed ?? "";
    if (this.#isEntering && taps.picked.length) this.#showTiles(taps.picked);
  }

  /** Call it with every drawing. What was entered for one turn never stays for another. */
  draw() {
    if (this.#turn !== this.#currentTurn) field.value = "";
    this.#turn = this.#currentTurn;
  }

  get #currentTurn() {
    const { record } = this.#taps.table;
    return `${record?.id} ${record?.log}`;
  }

  get #isEntering() {
    const { view, busy } = this.#taps.table;
    return view?.entry === "pad" && view.phase === "choose" && !busy;
  }

  /** @param {number} id */
  #tapTile(id) {
    if (!this.#isEntering) return;
    const { picked } = this.#taps;
    this.#showTiles(picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id]);
  }

  /** @param {number[]} tiles */
  async #showTiles(tiles) {
    const { table } = this.#taps;
    this.#taps.remark = "";
    table.pick(tiles);
    const entry = await this.#read(tiles, "");
    if (table.picked !== tiles) return;
    field.value = tiles.length ? entry.points : "";
    table.pick(entry.tiles);
  }

  #next() {
    if (!this.#isEntering) return;
    const { picked } = this.#taps;
    if (picked.length) this.#writeDown(picked, "");
    else if (field.value.trim()) this.#writeDown([], field.value);
    else this.#taps.say(tr("Tap the tiles left standing, or type the score, before Next."));
  }

  /**
   * With no tiles and nothing typed, the box was shut.
   * @param {number[]} tiles
   * @param {string} typed
   */
  async #writeDown(tiles, typed) {
    if (!this.#isEntering || this.#writing) return;
    this.#writing = field.readOnly = true;
    if (engine.state !== "ready")
      this.#taps.say(tr("That will be written down as soon as the game is ready."));
    for (const id of ["pad-next", "pad-shut"]) hold(byId(id));
    try {
      const { score } = await this.#read(tiles, typed);
      this.#taps.remark = "";
      this.#taps.table.act([{ do: "score", score }]);
    } catch (error) {
      this.#taps.say(cannotWrite(error));
    }
    this.#writing = field.readOnly = false;
  }

  /** One thing at a time: what is being entered, or else the last score or correction. */
  async #takeBack() {
    const taps = this.#taps;
    const { table } = taps;
    if (table.view?.entry !== "pad" || table.busy) return;
    hold(byId("take-back"));
    if (field.value || taps.picked.length) {
      field.value = "";
      taps.remark = "";
      table.type?.("");
    } else if (table.view.can_take_back) {
      await taps.takeBack();
    } else {
      taps.say(tr("There is nothing to take back yet."));
    }
  }

  /** @param {HTMLElement} tapped A score in the table. */
  async #correct(tapped) {
    await askForCorrection(await this.#record(), tapped, (correction) =>
      this.#taps.table.act([{ do: "correct", ...correction }]),
    );
  }

  /** The table's own record lags its view while a new match waits for the engine. */
  async #record() {
    const { table } = this.#taps;
    const record = (await table.settled?.()) ?? table.record;
    if (!record) throw new Error(tr("The match is still opening."));
    return record;
  }

  /**
   * @param {number[]} tiles
   * @param {string} typed
   */
  async #read(tiles, typed) {
    return engine.call("pad.read", { record: await this.#record(), tiles, typed, correcting: [] });
  }
}

/**
 * A finished match that is still on the table may have been corrected in History, or on another
 * device. Correcting the table's old copy would undo that.
 * @param {import("./local-table.js").LocalTable} table
 */
export async function followCorrections(table) {
  const { record, view } = table;
  if (view?.entry !== "pad" || !view.result || waitingMatches().length) return;
  const [entry] = await entriesWithKeys([`${record.id}:${record.started}`]).catch(() => []);
  const hasMovedOn = table.busy || table.record.log !== record.log || table.matchId !== record.id;
  if (entry?.record.log && entry.record.log !== record.log && !hasMovedOn)
    table.replace({ record: entry.record, view: null });
}

/**
 * @param {StoredRecord} record
 * @param {HTMLElement} tapped One of its scores, as scoreboard.js draws them.
 * @param {(correction: {round: number, seat: number, score: number}) => unknown} correct
 */
export async function askForCorrection(record, { dataset }, correct) {
  const [round, seat] = [Number(dataset.round), Number(dataset.seat)];
  const { points, note } = await engine.call("pad.written", { record, round, seat });
  const typed = make("input", { type: "text", inputmode: "numeric", value: points });
  const parts = [
    make("label", { class: "field" }, tr("Score ({what})", { what: dataset.what ?? "" }), typed),
    make("p", { class: "hint" }, note),
  ];
  await formDialog(tr("Correct a score"), parts, tr("Correct it"), async () => {
    if (!typed.value.trim()) throw new Error(tr("Type the score first."));
    const request = { record, tiles: [], typed: typed.value, correcting: [round, seat] };
    const { score, question } = await engine.call("pad.read", request).catch((error) => {
      throw new Error(cannotWrite(error));
    });
    const cancelled = !typed.isConnected;
    if (cancelled || (question && !(await ask(question, tr("Correct it anyway"))))) return false;
    await correct({ round, seat, score });
    return true;
  });
}
