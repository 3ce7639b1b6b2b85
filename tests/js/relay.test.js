import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { setImmediate } from "node:timers";
import { afterEach, beforeEach, mock, test } from "node:test";
import { WAY_BACK_SECONDS } from "../../site_src/static/js/rooms/lifetimes.js";
import { Relay } from "../../site_src/static/js/rooms/relay.js";

globalThis.document = { hidden: false };
beforeEach(() => mock.timers.enable({ apis: ["setTimeout", "Date"] }));
afterEach(() => mock.timers.reset());

const bytes = (text) => new TextEncoder().encode(text);
const messageOf = (author, text) => ({ author, text, envelope: bytes(`${author} ${text}`) });
const OWN = messageOf("ann", "one");
const BOBS = messageOf("bob", "one");

/** Ann's relay, subscribed to a broker that does nothing until the test tells it to. */
function subscribed() {
  const sent = [];
  const socket = Object.assign(new EventEmitter(), {
    subscribe: (_filter, done) => done(null),
    publish: (topic, payload, { properties }) => sent.push({ topic, payload, properties }),
    end() {},
  });
  const relay = new Relay({ connect: () => socket }, "", {
    prefix: "shutbox/room/",
    player: "ann",
    isHere: () => true,
    receive: async (envelope) => messageOf(...new TextDecoder().decode(envelope).split(" ")),
    own: () => OWN,
    held: () => [OWN, BOBS],
    topicOf: ({ author }) => `shutbox/room/${author}`,
    onNews() {},
  });
  relay.dial();
  socket.emit("connect");
  const deliver = async (topic, payload, packet = { retain: false }) => {
    const body = typeof payload === "string" ? bytes(payload) : payload;
    socket.emit("message", `shutbox/room/${topic.replace("shutbox/room/", "")}`, body, packet);
    await new Promise(setImmediate);
  };
  /** Sends back all that was published, and gives what kind of topic each went to. */
  const echo = async () => {
    const published = sent.splice(0);
    for (const { topic, payload } of published) await deliver(topic, payload);
    return published.map(({ topic }) => topic.split("/")[2]);
  };
  return { relay, sent, deliver, echo };
}

const retained = (seconds) => ({ retain: true, properties: { messageExpiryInterval: seconds } });

test("an empty relay gets the player's message, then their flag and the rest", async () => {
  const { relay, echo } = subscribed();
  assert.deepEqual(await echo(), ["ann", "here"]);
  mock.timers.tick(1000);
  assert.deepEqual(await echo(), ["bob"]);
  mock.timers.tick(60_000);
  assert.deepEqual(await echo(), []);
  assert.equal(relay.state, "connected");
});

test("retained messages that come after live ones neither replace them nor are lost", async () => {
  const { relay, deliver, echo } = subscribed();
  await echo();
  await deliver("here/bob/1", "");
  await deliver("bob", BOBS.envelope);
  await deliver("here/bob/1", "here", retained(100));
  await deliver("bob", messageOf("bob", "older").envelope, retained(80_000));
  await echo();
  assert.deepEqual(relay.here, ["ann"]);
  mock.timers.tick(60_000);
  assert.deepEqual(await echo(), []);
});

test("a message that would expire before the way back to its room is sent again", async () => {
  const { sent, deliver, echo } = subscribed();
  await deliver("bob", BOBS.envelope, retained(WAY_BACK_SECONDS));
  await echo();
  mock.timers.tick(1000);
  assert.ok(sent[0].properties.messageExpiryInterval > WAY_BACK_SECONDS);
  assert.deepEqual(await echo(), ["bob"]);
});

test("a relay that sends nothing back is failing, and is tried less and less often", () => {
  const { relay, sent } = subscribed();
  for (let second = 0; second < 60; second++) mock.timers.tick(1000);
  assert.equal(relay.state, "failing");
  assert.ok(sent.length <= 16);
});
