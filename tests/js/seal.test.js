import assert from "node:assert/strict";
import { test } from "node:test";
import { newKeys, roomSeal } from "../../site_src/static/js/rooms/seal.js";

const seal = await roomSeal("secret", "host");
const keys = await newKeys();

test("the longest document opens, and an oversized message does not, though truly signed", async () => {
  const longest = await seal.seal(keys, "x".repeat(400_000));
  assert.equal((await seal.open(longest.envelope)).text, longest.text);
  const oversized = await seal.seal(keys, "x".repeat(440_000));
  assert.equal(await seal.open(oversized.envelope), null);
});

test("bytes that nobody sealed do not open", async () => {
  for (const size of [0, 4, 1000, 450_000]) {
    assert.equal(await seal.open(new Uint8Array(size)), null);
  }
});
