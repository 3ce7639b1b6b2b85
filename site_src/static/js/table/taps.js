// Turns taps into actions at whichever table is in use.
/** @import {PageAction} from "../engine/shapes.js" */
/** @import {Table} from "./table.js" */
import { tr } from "../ui/language.js";
import { afterTap, isMove } from "../ui/picks.js";

export class Taps {
  /** Shown in place of the engine's message, until the next tap. */
  remark = "";
  /** "Shut the best for me" made the current pick. */
  advised = false;
  /** It was pressed before the odds were ready, and makes its pick once they are. */
  awaitsBest = false;
  /** A grown-up has asked for what a children's game leaves out. */
  grownUpsAsked = false;
  /** @type {number[]} A real die that has been tapped in, waiting for the other. */
  entered = [];
  /** @type {(() => void)[]} Taps that came while the engine was answering. */
  #queue = [];
  #moment = "";
  #wantsOdds;
  #update;

  /**
   * @param {Table} table
   * @param {() => boolean} wantsOdds
   * @param {() => void} update
   */
  constructor(table, wantsOdds, update) {
    this.table = table;
    this.#wantsOdds = wantsOdds;
    this.#update = update;
  }

  get picked() {
    return this.table.view?.phase === "choose" ? this.table.picked : [];
  }

  get move() {
    return this.table.view?.moves.find(({ pick }) => isMove(pick.tiles, this.picked));
  }

  /** The numbers of dice that may be rolled now, best first. */
  get dice() {
    const { view } = this.table;
    return (view?.phase === "choose" ? this.move?.then.dice : view?.dice) ?? [];
  }

  /** The computer has already chosen how many real dice are to be rolled for it. */
  get diceToEnter() {
    const counts = this.dice.map(({ count }) => count);
    const { view } = this.table;
    if (view?.actor === "person") return counts;
    return counts.filter((count) => count === view?.computer?.dice);
  }

  get oddsShown() {
    const { view } = this.table;
    if (!view?.help || (view.for_children && !this.grownUpsAsked)) return false;
    return this.#wantsOdds();
  }

  /** Forgets what belonged to an earlier moment. Call it before drawing. */
  forgetEarlierMoment() {
    const { view, rolls } = this.table;
    const moment = `${view?.game} ${rolls} ${view?.phase} ${view?.colour}`;
    if (moment !== this.#moment) this.#reset();
    this.#moment = moment;
  }

  /** Call it after drawing. */
  runQueued() {
    if (this.awaitsBest && !this.table.busy && !this.table.view?.solving) {
      this.#reset();
      this.pickBest();
    }
    while (!this.table.busy && this.#queue.length) {
      const tap = this.#queue.shift();
      if (this.table.view?.phase === "choose") tap?.();
    }
  }

  /** @param {number} id */
  tapTile(id) {
    if (this.table.busy) {
      this.#queue.push(() => this.tapTile(id));
      return;
    }
    const { view } = this.table;
    if (!view || view.phase.endsWith("over") || view.actor !== "person") return;
    if (view.phase === "roll") return this.say(tr("Roll the dice first, then tap tiles."));
    const moves = view.moves.map(({ pick }) => pick.tiles);
    const { picked, remark } = afterTap(view, moves, this.picked, id);
    if (picked !== this.picked) this.pick(picked);
    if (remark && this.table.view === view && !this.table.busy) this.say(remark);
  }

  /**
   * Two rows have two of each number: a key takes the one that fits, or raises one that is down.
   * @param {number} number
   */
  tapNumber(number) {
    const { view } = this.table;
    const ids = view?.tiles.filter((tile) => tile.number === number).map(({ id }) => id) ?? [];
    const moves = view?.moves.map(({ pick }) => pick.tiles) ?? [];
    const free = ids.filter((id) => view?.open.includes(id) && !this.picked.includes(id));
    const id =
      free.find((each) => view && !afterTap(view, moves, this.picked, each).remark) ??
      ids.find((each) => this.picked.includes(each)) ??
      free[0] ??
      ids[0];
    if (id) this.tapTile(id);
  }

  /**
   * @param {number[]} tiles
   * @param {boolean} advised
   */
  pick(tiles, advised = false) {
    const { view } = this.table;
    if (this.table.busy || !view) return;
    this.#reset();
    this.advised = advised;
    this.table.pick(tiles, advised);
    if (this.move?.then.position === 0 && this.table.view === view) this.commit();
  }

  pickBest() {
    if (this.table.busy) {
      this.#queue.push(() => this.pickBest());
      return;
    }
    const { view } = this.table;
    if (view?.phase !== "choose" || view.actor !== "person" || !view.help) return;
    if (view.solving) {
      this.awaitsBest = true;
      this.say(tr("Working out the best move…"));
    } else {
      this.pick(view.moves[0].pick.tiles, true);
    }
  }

  /** Makes the picked move final, where no roll of this player's follows it. */
  commit() {
    const { table, move } = this;
    if (move && !table.busy) table.act([this.#action({ do: "shut", tiles: move.pick.tiles })]);
  }

  /**
   * Makes the picked move final, and rolls.
   * @param {number} count
   * @param {number[]} [faces] Real dice, in place of the table's own.
   */
  roll(count, faces) {
    const { table, move } = this;
    if (table.busy) return;
    if (!this.dice.some((choice) => choice.count === count)) return this.#askForTiles();
    const roll = this.#action({ do: "roll", dice: faces ?? table.throwDice(count) });
    this.#reset();
    table.act(move ? [this.#action({ do: "shut", tiles: move.pick.tiles }), roll] : [roll]);
  }

  /** @param {number} face */
  enterDie(face) {
    if (this.table.busy) return;
    const counts = this.diceToEnter;
    if (!counts.length) return this.#askForTiles();
    const faces = [...this.entered, face];
    if (faces.length === Math.max(...counts)) return this.roll(faces.length, faces);
    this.entered = faces;
    if (counts.includes(1)) {
      this.say(tr("One die shows {face}. Tap the other, or “Just the one die”.", { face }));
    } else {
      this.say(tr("One die shows {face}. Tap the other.", { face }));
    }
  }

  async takeBack() {
    if (this.entered.length) {
      this.#reset();
      this.#update();
    } else if (!this.table.busy && this.table.view?.can_take_back) {
      this.table.act([{ do: "undo" }]);
      await this.table.settled?.();
      this.say(this.table.news ?? "");
    }
  }

  /** @param {string} remark */
  say(remark) {
    this.remark = remark;
    this.#update();
  }

  /** For a player who tries to roll before making a move. */
  #askForTiles() {
    const { view } = this.table;
    if (view?.phase === "choose" && !this.move) this.say(`${view.message} ${tr("Then roll.")}`);
  }

  /**
   * @param {PageAction} action
   * @returns {PageAction}
   */
  #action(action) {
    const person = this.table.view?.actor === "person";
    return { ...action, helped: person && (this.table.helped || this.oddsShown) };
  }

  #reset() {
    this.remark = "";
    this.advised = false;
    this.awaitsBest = false;
    this.entered = [];
  }
}
