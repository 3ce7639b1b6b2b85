// Signs and encrypts what a player says. An envelope is a nonce, then AES-GCM over the author's
// public key, an ECDSA signature and the text.
import { hex, randomHex, sha256 } from "../ui/random.js";

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{author: string, text: string, envelope: Bytes}} Message
 * @typedef {{key: JsonWebKey, publicKey: string, id: string, secret: string}} Keys One player's, for one room only.
 * @typedef {Awaited<ReturnType<typeof roomSeal>>} Seal
 */

const CURVE = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const NONCE_BYTES = 12;
const KEY_BYTES = 65;
const SIGNATURE_BYTES = 64;
const LARGEST_ENVELOPE = 420_000;

const utf8 = (/** @type {string} */ text) => new TextEncoder().encode(text);
const idOf = async (/** @type {Bytes} */ bytes) => hex(await sha256(bytes)).slice(0, 32);

/** @param {string} digits */
export const fromHex = (digits) =>
  Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** @param {Uint8Array[]} parts */
function joined(...parts) {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** @returns {Promise<Keys>} */
export async function newKeys() {
  const pair = await crypto.subtle.generateKey(CURVE, true, ["sign", "verify"]);
  const publicKey = new Uint8Array(await crypto.subtle.exportKey("raw", pair.publicKey));
  const key = await crypto.subtle.exportKey("jwk", pair.privateKey);
  return { key, publicKey: hex(publicKey), id: await idOf(publicKey), secret: randomHex(32) };
}

/**
 * The room's name on the relay, and its key, both come from the link. Neither gives the other away.
 * @param {string} secret
 * @param {string} host
 */
export async function roomSeal(secret, host) {
  const name = await idOf(utf8(`shutbox topic ${secret} ${host}`));
  const keyBytes = await sha256(utf8(`shutbox key ${secret} ${host}`));
  const key = await crypto.subtle.importKey("raw", keyBytes, "AES-GCM", false, [
    "encrypt",
    "decrypt",
  ]);
  // The room is signed too, so that a message cannot be replayed in another.
  const signed = (/** @type {Bytes} */ text) => joined(utf8(name), text);

  return {
    name,

    /**
     * @param {Keys} keys
     * @param {string} text
     * @returns {Promise<Message>}
     */
    async seal(keys, text) {
      const signer = await crypto.subtle.importKey("jwk", keys.key, CURVE, false, ["sign"]);
      const signature = new Uint8Array(await crypto.subtle.sign(CURVE, signer, signed(utf8(text))));
      const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
      const plain = joined(fromHex(keys.publicKey), signature, utf8(text));
      const sealed = new Uint8Array(
        await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, plain),
      );
      return { author: keys.id, text, envelope: joined(iv, sealed) };
    },

    /**
     * @param {Bytes} envelope
     * @returns {Promise<Message | null>} Null for anything not sealed for this room and truly signed.
     */
    async open(envelope) {
      if (envelope.length > LARGEST_ENVELOPE) return null;
      try {
        const cipher = { name: "AES-GCM", iv: envelope.slice(0, NONCE_BYTES) };
        const plain = new Uint8Array(
          await crypto.subtle.decrypt(cipher, key, envelope.slice(NONCE_BYTES)),
        );
        const publicKey = plain.slice(0, KEY_BYTES);
        const signature = plain.slice(KEY_BYTES, KEY_BYTES + SIGNATURE_BYTES);
        const text = plain.slice(KEY_BYTES + SIGNATURE_BYTES);
        const verifier = await crypto.subtle.importKey("raw", publicKey, CURVE, false, ["verify"]);
        const genuine = await crypto.subtle.verify(CURVE, verifier, signature, signed(text));
        if (!genuine) return null;
        return { author: await idOf(publicKey), text: new TextDecoder().decode(text), envelope };
      } catch {
        return null;
      }
    },
  };
}
