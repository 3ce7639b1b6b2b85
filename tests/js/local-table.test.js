import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as everythingDue } from "node:timers/promises";
import { LocalTable } from "../../site_src/static/js/table/local-table.js";

const scores = [{ label: "You", colour: 0 }];
const view = (more) => ({
  game: "g",
  position: 7,
  dice: [],
  moves: [],
  result: null,
  scores,
  ...more,
});
const roll = (...dice) => ({ do: "roll", dice });
const start = view({ first_turn: true, columns: [] });
/** Only a first roll of 1 and 2 is baked. */
const baked = {
  start: view({}),
  lengths: [],
  fields: [],
  you: "You",
  first_turns: {
    g: { table: "t", start, rolled: "baked", stages: [{ playing: {} }], stage_at: {} },
  },
  turn_tables: {
    t: {
      rolls: { "1,2": { outcome: 0 } },
      offers: { 7: [[0, 0]] },
      words: [{ comment: "" }],
      moves: [{ mask: 4, pick: { tiles: [3] } }],
      outlooks: { 3: { dice: [] } },
      scores: {},
      standing: {},
    },
  },
};

/** One tab. Its engine answers only when told to. Tabs that share a `disk` share a save. */
function openTab(disk = { text: null }, build = "today") {
  const tab = { disk, calls: [], filed: [], faults: [], aside: [], scores: [] };
  tab.people = {};
  const slot = {
    text: null,
    get changed() {
      return disk.text !== this.text;
    },
    load() {
      return JSON.parse((this.text = disk.text));
    },
    store(save) {
      if (!disk.full) disk.text = this.text = JSON.stringify(save);
    },
    dropIfBehind() {
      if (disk.full) disk.text = this.text = null;
    },
    giveUp: (kind, _cause, text) => tab.aside.push({ kind, text }),
    standBack: () => (tab.stoodBack = true),
  };
  tab.table = new LocalTable({
    slot,
    build,
    baked,
    knownPeople: () => tab.people,
    fresh: () => ({ record: { id: "m", log: "" }, view: start }),
    play: (request) => new Promise((ok, fail) => tab.calls.push({ request, ok, fail })),
    file: (records) => tab.filed.push({ records, saved: JSON.parse(disk.text) }),
    noteScore: (id, { score }) => tab.scores.push([id, score]),
    onFault: (_error, ways) => tab.faults.push(ways),
    onChange() {},
  });
  tab.answer = (log, more) => {
    const usual = { seen: 0, picked: [], for_history: [], refusal: "" };
    const record = { id: "m", log };
    tab.calls.shift().ok({ ...usual, record, view: view({ message: log }), ...more });
    return everythingDue();
  };
  tab.refuse = (kind) => {
    tab.calls.shift().fail(Object.assign(new Error("no"), { kind }));
    return everythingDue();
  };
  return tab;
}

const asked = ({ calls }) => calls.map(({ request }) => request.actions.map((a) => `${a.dice}`));

test("an action is saved before the engine answers, and a reload sends it again", () => {
  const first = openTab();
  first.table.act([roll(4, 5)]);
  assert.deepEqual([first.table.busy, first.table.underWay], [true, true]);
  const second = openTab(first.disk);
  second.table.checkWithEngine();
  assert.deepEqual(asked(second), [["4,5"]]);
});

test("actions taken during a call follow it in order, and none is sent twice", async () => {
  const tab = openTab();
  for (const face of [1, 3, 5]) tab.table.act([roll(face, 6)]);
  assert.deepEqual(asked(tab), [["1,6"]]);
  await tab.answer("r16");
  assert.deepEqual([asked(tab), tab.table.busy], [[["3,6", "5,6"]], true]);
  await tab.answer("r16 r36 r56");
  assert.deepEqual([asked(tab), tab.table.busy, tab.table.rolls], [[], false, 3]);
});

test("a baked view shows at once, and neither its picks nor its roll change later", async () => {
  const tab = openTab();
  tab.table.checkWithEngine();
  tab.table.act([roll(1, 2)]);
  tab.table.pick([3]);
  const shown = () => [tab.table.view.message, tab.table.busy, tab.table.rolls, tab.table.picked];
  assert.deepEqual(shown(), ["baked", false, 1, [3]]);
  await tab.answer("", { view: start });
  assert.deepEqual(shown(), ["baked", false, 1, [3]]);
  await tab.answer("r12");
  assert.deepEqual(shown(), ["r12", false, 1, [3]]);
});

test("a pick leaves the very same baked view, so that a tap can finish what it began", () => {
  const { table } = openTab();
  table.act([roll(1, 2)]);
  const before = table.view;
  table.pick([3]);
  assert.equal(table.view, before);
});

test("the save holds the engine's view, and a reload derives the baked one from it again", () => {
  const first = openTab();
  first.table.act([roll(1, 2)]);
  first.table.pick([3]);
  assert.deepEqual(JSON.parse(first.disk.text).view, start);
  const { table } = openTab(first.disk);
  assert.deepEqual([table.view, table.busy, table.picked], [first.table.view, false, [3]]);
});

test("a view from another build is not drawn, but its match is kept", async () => {
  const old = openTab(undefined, "yesterday");
  old.table.act([roll(4, 5)]);
  await old.answer("r45");
  const { table } = openTab(old.disk);
  assert.deepEqual([table.view, table.record.log, table.underWay], [null, "r45", true]);
});

test("a tab that is behind takes up the other's match, and drops its own tap", async () => {
  const ahead = openTab();
  const behind = openTab(ahead.disk);
  ahead.table.act([roll(4, 5)]);
  await ahead.answer("r45");
  behind.table.act([roll(6, 6)]);
  assert.deepEqual([asked(behind), behind.table.record.log], [[], "r45"]);
  assert.deepEqual([ahead.table.drives, behind.table.drives], [true, false]);
});

test("a finished match is filed while the save can still produce it again", async () => {
  const tab = openTab();
  tab.table.act([roll(4, 5)]);
  await tab.answer("r45", { for_history: [{ id: "a" }] });
  const [{ records, saved }] = tab.filed;
  assert.deepEqual([records, saved.pending.length], [[{ id: "a" }], 1]);
  assert.deepEqual(JSON.parse(tab.disk.text).pending, []);
});

test("a save that the engine refuses is put aside as it was found", async () => {
  const { disk, table } = openTab();
  table.act([roll(9, 9)]);
  const found = disk.text;
  const tab = openTab(disk);
  tab.table.checkWithEngine();
  tab.table.pick([1]);
  await tab.refuse("refused");
  assert.deepEqual([tab.aside, asked(tab)], [[{ kind: "damaged", text: found }], [[]]]);
});

test("an action that stopped the engine is kept, and sent again only when asked", async () => {
  const tab = openTab();
  tab.table.act([roll(4, 5)]);
  await tab.refuse("stopped");
  assert.deepEqual([asked(tab), tab.aside], [[], []]);
  tab.faults[0].retry();
  assert.deepEqual(asked(tab), [["4,5"]]);
});

test("a pause outlives a reload, but not its match", () => {
  const first = openTab();
  first.table.pause(true);
  const { table } = openTab(first.disk);
  assert.equal(table.paused, true);
  table.rematch();
  assert.equal(table.paused, false);
});

test("a solo score is noted as the match ends, and not when it is drawn again", async () => {
  const tab = openTab();
  const ended = { view: view({ result: { personal: { score: 3 } } }) };
  tab.table.act([roll(4, 5)]);
  await tab.answer("r45", { ...ended, for_history: [{ id: "m" }] });
  tab.table.checkWithEngine();
  await tab.answer("r45", ended);
  assert.deepEqual(tab.scores, [["m", 3]]);
});

test("a save that has fallen behind goes once its match is filed, so its id is not used again", async () => {
  const tab = openTab();
  tab.table.checkWithEngine();
  await tab.answer("");
  tab.disk.full = true;
  tab.table.act([roll(4, 5)]);
  await tab.answer("r45");
  assert.notEqual(tab.disk.text, null);
  tab.table.act([roll(6, 6)]);
  await tab.answer("r45 r66", { for_history: [{ id: "a" }] });
  assert.deepEqual([tab.filed.length, tab.disk.text], [1, null]);
});

test("a rename that comes while the engine is answering is drawn too", async () => {
  const tab = openTab();
  tab.table.checkWithEngine();
  tab.people = { a: { name: "Anne" } };
  tab.table.askForView();
  await tab.answer("");
  assert.deepEqual(tab.calls[0].request.people, tab.people);
});
