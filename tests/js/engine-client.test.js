import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";

/** Stands in for the worker, and does nothing until the test tells it to. */
class Worker {
  static all = [];
  calls = [];
  terminated = false;
  constructor() {
    Worker.all.push(this);
  }
  postMessage({ request }) {
    if (request) this.calls.push(JSON.parse(request).call);
  }
  terminate() {
    this.terminated = true;
  }
  says(data) {
    this.onmessage({ data });
  }
  answers(result) {
    this.says({ reply: JSON.stringify({ result }) });
  }
}

globalThis.Worker = Worker;
globalThis.document = {
  documentElement: { lang: "en" },
  getElementById: () => ({ textContent: "{}" }),
  querySelector: () => null,
};
Object.defineProperty(globalThis, "navigator", { value: { onLine: true } });

const SECONDS = 1000;
const latest = () => Worker.all.at(-1);
const everySent = () => Worker.all.flatMap((worker) => worker.calls);
const outcome = (call) => call.catch((error) => error.kind);
let engine;
let copies = 0;

beforeEach(async () => {
  ({ engine } = await import(`../../site_src/static/js/engine/client.js?${copies++}`));
  mock.timers.enable({ apis: ["setTimeout"] });
  Worker.all = [];
  await engine.start();
});
afterEach(() => mock.timers.reset());

test("calls wait for the engine, and the player's own match goes first", async () => {
  const calls = [engine.call("review.of", {}), engine.call("play.act", {})];
  assert.deepEqual(everySent(), []);
  latest().says({ ready: true });
  latest().answers("move");
  latest().answers("review");
  assert.deepEqual(await Promise.all(calls), ["review", "move"]);
});

test("a call that kills the engine is not sent again, and the match goes on", async () => {
  latest().says({ ready: true });
  const [killer, move] = [outcome(engine.call("review.of", {})), engine.call("play.act", {})];
  latest().says({ failed: "This device ran out of memory." });
  assert.equal(await killer, "stopped");
  latest().says({ ready: true });
  latest().answers("move");
  assert.equal(await move, "move");
  assert.deepEqual(everySent(), ["review.of", "play.act"]);
  assert.ok(Worker.all[0].terminated);
});

test("asking again gets the same answer, except for a move in the player's own match", async () => {
  latest().says({ ready: true });
  const ask = (call, record) => outcome(engine.call(call, { record }));
  const first = [ask("review.of", 1), ask("review.of", 1)];
  latest().says({ failed: "This device ran out of memory." });
  latest().says({ ready: true });
  first.push(ask("play.act", 1));
  latest().says({ failed: "This device ran out of memory." });
  latest().says({ ready: true });
  const again = [ask("review.of", 1), ask("play.act", 1), ask("review.of", 2)];
  latest().answers("move");
  latest().answers("review");
  assert.deepEqual(await Promise.all(first), ["stopped", "stopped", "stopped"]);
  assert.deepEqual(await Promise.all(again), ["stopped", "move", "review"]);
  assert.deepEqual(everySent(), ["review.of", "play.act", "play.act", "review.of"]);
});

test("a call that stalls gives way once the match has waited ten seconds", async () => {
  latest().says({ ready: true });
  const staller = outcome(engine.call("review.of", {}));
  mock.timers.tick(15 * SECONDS);
  const move = engine.call("play.act", {});
  mock.timers.tick(9 * SECONDS);
  assert.equal(Worker.all.length, 1);
  mock.timers.tick(1 * SECONDS);
  assert.equal(await staller, "stopped");
  Worker.all[0].answers("too late");
  latest().says({ ready: true });
  latest().answers("move");
  assert.equal(await move, "move");
  assert.deepEqual(everySent(), ["review.of", "play.act"]);
});

test("reading a file may keep the match waiting for longer", async () => {
  latest().says({ ready: true });
  const calls = [engine.call("history.read", {}, new Uint8Array(1)), engine.call("play.act", {})];
  mock.timers.tick(30 * SECONDS);
  latest().answers("file");
  latest().answers("move");
  assert.deepEqual([await Promise.all(calls), Worker.all.length], [["file", "move"], 1]);
});

test("a call that stalls with nothing behind it is given up in the end", async () => {
  latest().says({ ready: true });
  const staller = outcome(engine.call("review.of", {}));
  mock.timers.tick(40 * SECONDS);
  assert.equal(await staller, "stopped");
  latest().says({ ready: true });
  assert.deepEqual([engine.state, everySent()], ["ready", ["review.of"]]);
});

test("slow work that finishes in time restarts nothing", async () => {
  latest().says({ ready: true });
  const calls = [engine.call("review.of", {}), engine.call("play.act", {})];
  for (const result of ["review", "move"]) {
    mock.timers.tick(9 * SECONDS);
    latest().answers(result);
  }
  mock.timers.tick(100 * SECONDS);
  assert.deepEqual([await Promise.all(calls), Worker.all.length], [["review", "move"], 1]);
});

test("an engine that keeps dying says why, and waiting calls outlive it", async () => {
  for (let death = 0; death < 4; death++) {
    latest().says({ ready: true });
    latest().says({ failed: "This device ran out of memory." });
  }
  assert.deepEqual([engine.state, engine.problem], ["failed", "This device ran out of memory."]);
  const move = engine.call("play.act", {});
  await engine.start();
  latest().says({ ready: true });
  latest().answers("move");
  assert.equal(await move, "move");
});

test("a slow download is no failure, but a silent one is", () => {
  for (const progress of [0.1, 0.2, 0.3, 0.4]) {
    mock.timers.tick(19 * SECONDS);
    latest().says({ progress });
  }
  assert.deepEqual([engine.state, engine.progress], ["loading", 0.4]);
  mock.timers.tick(20 * SECONDS);
  assert.deepEqual([engine.state, engine.problem], ["failed", "The download stalled."]);
});
