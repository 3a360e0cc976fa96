const BASE64 = new TextEncoder().encode("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");
const [SPACE, QUOTE, PADDING] = [0x20, 0x22, 0x3d];
const RANKS_START = '"bpe_ranks":"! 0 ';
const SLOT_BITS = 18;
const LONGEST_TOKEN_BYTES = 128;

/**
 * A hash table over tiktoken's file as it is: base64 tokens in rank order, parted by spaces. Nothing is decoded, so it
 * is ready in a few milliseconds; the bytes that are looked up are encoded instead.
 */
export class TokenTable {
  #file: Uint8Array;
  #slots = new Int32Array(1 << SLOT_BITS);
  #key = new Uint8Array(LONGEST_TOKEN_BYTES * 2);

  constructor(file: Uint8Array) {
    this.#file = file;
    const first = String.fromCharCode(...file.subarray(0, 1000)).indexOf(RANKS_START) + RANKS_START.length;
    const slots = this.#slots;
    for (let start = first, at = first, hash = 0, byte = 0; byte !== QUOTE; at++) {
      byte = file[at];
      if (byte > QUOTE) {
        hash = mix(hash, byte);
        continue;
      }
      let slot = hash >>> 32 - SLOT_BITS;
      while (slots[slot] !== 0) slot = slot + 1 & slots.length - 1;
      slots[slot] = start;
      start = at + 1;
      hash = 0;
    }
  }

  /** A number that orders tokens as their ranks do (the place in the file); Infinity if these bytes are no token. */
  rank(bytes: Uint8Array, from: number, to: number): number {
    if (to - from > LONGEST_TOKEN_BYTES) return Infinity;
    const key = this.#key;
    const file = this.#file;
    let length = 0;
    for (let at = from; at < to; at += 3) {
      const group = bytes[at] << 16 | (at + 1 < to ? bytes[at + 1] << 8 : 0) | (at + 2 < to ? bytes[at + 2] : 0);
      key[length++] = BASE64[group >> 18];
      key[length++] = BASE64[group >> 12 & 63];
      key[length++] = at + 1 < to ? BASE64[group >> 6 & 63] : PADDING;
      key[length++] = at + 2 < to ? BASE64[group & 63] : PADDING;
    }
    let hash = 0;
    for (let at = 0; at < length; at++) hash = mix(hash, key[at]);
    for (let slot = hash >>> 32 - SLOT_BITS; this.#slots[slot] !== 0; slot = slot + 1 & this.#slots.length - 1) {
      const start = this.#slots[slot];
      let same = 0;
      while (same < length && file[start + same] === key[same]) same++;
      if (same === length && (file[start + same] === SPACE || file[start + same] === QUOTE)) return start;
    }
    return Infinity;
  }
}

function mix(hash: number, byte: number): number {
  return Math.imul(hash ^ byte, 0x9e3779b1);
}
