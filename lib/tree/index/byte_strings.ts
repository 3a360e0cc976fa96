import { IntList } from "./int_list.ts";

export const FIRST_SEED: number = 0x811c9dc5 | 0, SECOND_SEED = 1;
/** Two hashes of a string, and its number plus one. */
const SLOT = 3;

/** One step of FNV-1a, which also picks a term's page. */
export function nextFirstHash(hash: number, byte: number): number {
  return Math.imul(hash ^ byte, 0x01000193);
}

export function nextSecondHash(hash: number, byte: number): number {
  return Math.imul(hash << 5 | hash >>> 27, 0x9e3779b1) + byte | 0;
}

/**
 * Numbers strings of bytes, which it tells apart by 64 bits of hash. A `Map` of a million strings takes several times
 * the time and memory, most of it in making the strings and collecting them.
 */
export class ByteStrings {
  /** String n runs from `ends[n]` to `ends[n + 1]`. */
  bytes: Uint8Array = new Uint8Array(1 << 16);
  ends: IntList = new IntList();
  #slots = new Int32Array(SLOT << 14);

  constructor() {
    this.ends.push(0);
  }

  get count(): number {
    return this.ends.length - 1;
  }

  /** The number of the string with these hashes, or -1. */
  find(first: number, second: number): number {
    return this.#slots[slotOf(this.#slots, first, second) + 2] - 1;
  }

  /** The number of a string, which is the next one if it is new. */
  add(source: Uint8Array, start: number, end: number): number {
    let first = FIRST_SEED, second = SECOND_SEED;
    for (let at = start; at < end; at++) {
      first = nextFirstHash(first, source[at]);
      second = nextSecondHash(second, source[at]);
    }
    const slots = this.#slots, slot = slotOf(slots, first, second), number = this.count;
    if (slots[slot + 2] > 0) return slots[slot + 2] - 1;
    slots[slot] = first;
    slots[slot + 1] = second;
    slots[slot + 2] = number + 1;
    let to = this.ends.values[number];
    if (to + end - start > this.bytes.length) this.#growBytes(to + end - start);
    for (const { bytes } = this; start < end;) bytes[to++] = source[start++];
    this.ends.push(to);
    if (number * 2 * SLOT > slots.length) this.#growSlots();
    return number;
  }

  #growBytes(needed: number): void {
    const larger = new Uint8Array(needed * 2);
    larger.set(this.bytes);
    this.bytes = larger;
  }

  #growSlots(): void {
    const old = this.#slots, slots = this.#slots = new Int32Array(old.length * 2);
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 2] === 0) continue;
      const to = slotOf(slots, old[from], old[from + 1]);
      for (let at = 0; at < SLOT; at++) slots[to + at] = old[from + at];
    }
  }
}

function slotOf(slots: Int32Array, first: number, second: number): number {
  const mask = (slots.length / SLOT | 0) - 1;
  for (let probe = (first ^ first >>> 15 ^ second) & mask;; probe = probe + 1 & mask) {
    const slot = probe * SLOT;
    if (slots[slot + 2] === 0 || slots[slot] === first && slots[slot + 1] === second) return slot;
  }
}
