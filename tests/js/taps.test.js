import assert from "node:assert/strict";
import { test } from "node:test";
import { Computer } from "../../site_src/static/js/table/computer.js";
import { Taps } from "../../site_src/static/js/table/taps.js";

const move = (tiles, position) => ({ pick: { tiles }, then: { position, dice: [{ count: 2 }] } });

/** A 3 has been rolled, with tiles 1, 2 and 3 open. */
function seat(more = {}, odds = false) {
  const view = {
    ...{ phase: "choose", actor: "person", entry: "site", help: true, message: "Make 3." },
    tiles: [1, 2, 3].map((id) => ({ id, number: id, cover: 0 })),
    ...{ open: [1, 2, 3], moves: [move([3], 3), move([1, 2], 4)], why: {} },
    ...{ misfit: "{sum} is {total}.", ...more },
  };
  const table = {
    ...{ view, picked: [], acts: [], helped: false, busy: false, drives: true, rolls: 1 },
    pick: (picked, helped) => Object.assign(table, { picked, helped: helped || table.helped }),
    act: (actions) => table.acts.push(...actions),
    pause: (paused) => (table.paused = paused),
    throwDice: (count) => Array(count).fill(6),
  };
  const redraw = () => {};
  return [new Taps(table, () => odds, redraw), table];
}

const told = ({ acts }) =>
  acts.map((act) => `${act.do} ${act.dice ?? act.tiles}${act.helped ? " h" : ""}`);

test("only a whole move can be rolled on", () => {
  const [taps, table] = seat();
  taps.tapTile(1);
  taps.roll(2);
  assert.deepEqual([told(table), taps.remark], [[], "Make 3. Then roll."]);
  taps.tapTile(2);
  taps.roll(2);
  assert.deepEqual(told(table), ["shut 1,2", "roll 6,6"]);
});

test("a tile that does not fit starts a new pick, and the sum says why", () => {
  const [taps, table] = seat({ moves: [move([1, 2], 4), move([2, 3], 1)] });
  taps.tapTile(1);
  taps.tapTile(3);
  assert.deepEqual([table.picked, taps.remark], [[3], "1 + 3 is 4. Now only the 3 is down."]);
});

test("a tile that is a whole move replaces the pick, with no telling off", () => {
  const [taps, table] = seat();
  taps.tapTile(1);
  taps.tapTile(3);
  assert.deepEqual([table.picked, taps.remark], [[3], ""]);
});

test("a move that shuts the box is final at once", () => {
  const [taps, table] = seat({ moves: [move([3], 0)] });
  taps.tapTile(3);
  assert.deepEqual(told(table), ["shut 3"]);
});

test("help counts even if the pick is then changed, and odds count only where offered", () => {
  const [taps, table] = seat();
  taps.pickBest();
  taps.pick([1, 2]);
  taps.commit();
  const [unhelped, strict] = seat({ help: false }, true);
  unhelped.pick([3]);
  unhelped.commit();
  assert.deepEqual([told(table), told(strict)], [["shut 1,2 h"], ["shut 3"]]);
});

test("early taps wait for the engine, and are dropped if the roll was dead", () => {
  for (const [phase, picked] of [
    ["choose", [3]],
    ["turn-over", []],
  ]) {
    const [taps, table] = seat({ phase });
    table.busy = true;
    taps.tapTile(3);
    table.busy = false;
    taps.runQueued();
    assert.deepEqual(table.picked, picked);
  }
});

test("the computer picks, then rolls, and waits while paused or covered", ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const [taps, table] = seat({ actor: "computer", computer: { tiles: [3], dice: 2 } });
  let covered = true;
  const computer = new Computer(
    taps,
    () => covered,
    () => "",
  );
  const wait = (milliseconds) => {
    computer.plan();
    mock.timers.tick(milliseconds);
  };
  wait(5000);
  assert.deepEqual(table.picked, []);
  covered = false;
  wait(5000);
  computer.togglePause();
  wait(5000);
  assert.deepEqual([table.picked, told(table)], [[3], []]);
  computer.skip();
  wait(1);
  assert.deepEqual(told(table), ["shut 3", "roll 6,6"]);
});

test("the computer leaves time for a long message to be spoken", ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const [taps, table] = seat({ actor: "computer", computer: { tiles: [3], dice: 2 } });
  new Computer(
    taps,
    () => false,
    () => "x".repeat(100),
  ).plan();
  mock.timers.tick(3900);
  assert.deepEqual(table.picked, []);
  mock.timers.tick(100);
  assert.deepEqual(table.picked, [3]);
});

test("a child is shown the odds only once a grown-up has asked", () => {
  const [taps] = seat({ for_children: true }, true);
  assert.equal(taps.oddsShown, false);
  taps.grownUpsAsked = true;
  assert.equal(taps.oddsShown, true);
});

test("the best move is picked as soon as the odds are ready, unless a tile was tapped", () => {
  for (const [tapped, picked] of [
    [[], [3]],
    [[1], [1]],
  ]) {
    const [taps, table] = seat({ solving: true });
    taps.pickBest();
    for (const id of tapped) taps.tapTile(id);
    taps.runQueued();
    assert.deepEqual(table.picked, tapped);
    table.view.solving = false;
    taps.runQueued();
    assert.deepEqual(table.picked, picked);
  }
});
