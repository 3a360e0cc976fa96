import type { ByteStrings } from "./byte_strings.ts";
import { IntList } from "./int_list.ts";
import { FIRST_TERM_PAGE, pageOfTerm } from "./segment.ts";
import { VarintWriter } from "./varints.ts";

const TERMS_PER_PAGE = 24;
/** For each term: its first occurrence in the file at hand, the last file that had it, and the bytes of its piece. */
const STATE = 3, FIRST = 0, LAST_FILE = 1, SIZE = 2;

/**
 * Turns occurrences, which come file by file, into the pages of a segment, which go term by term. Each file's part of a
 * term's piece is encoded at once, while it is in the processor's cache, so that only bytes are left to be sorted.
 */
export class PostingsWriter {
  #state = new Int32Array(STATE << 12);
  /** The terms that have a piece. */
  #used = new IntList();
  /** The encoded parts one after another, and the term and length of each. */
  #parts = new VarintWriter();
  #owners = new IntList();
  #steps = new VarintWriter();
  #inFile = new IntList();

  has(term: number): boolean {
    return this.#state[term * STATE + SIZE] > 0;
  }

  /** Adds a file's occurrences, a term and a line for each, and overwrites them. Files come in ascending order. */
  addFile(file: number, { values, length }: IntList, termLimit: number): void {
    const state = this.#stateFor(termLimit), inFile = this.#inFile, steps = this.#steps;
    // Each occurrence's term gives way to the place of the line of that term's next occurrence.
    for (let at = length - 2; at >= 0; at -= 2) {
      const term = values[at], next = state[term * STATE + FIRST];
      if (next === 0) inFile.push(term);
      values[at] = next;
      state[term * STATE + FIRST] = at + 1;
    }
    for (; inFile.length > 0; inFile.length--) {
      const term = inFile.values[inFile.length - 1];
      let count = 0;
      for (let at = state[term * STATE + FIRST], line = 0; at > 0; at = values[at - 1], count++) {
        steps.number(values[at] - line);
        line = values[at];
      }
      state[term * STATE + FIRST] = 0;
      this.addPart(term, file, count, steps.bytes, 0, steps.length);
      steps.length = 0;
    }
  }

  /** Adds one term of a file, with the steps between its lines as `steps` has them from `start` to `end`. */
  addPart(term: number, file: number, count: number, steps: Uint8Array, start: number, end: number): void {
    const state = this.#stateFor(term + 1), parts = this.#parts, before = parts.length;
    parts.number(file - state[term * STATE + LAST_FILE]);
    parts.number(count);
    parts.piece(steps, start, end);
    if (state[term * STATE + SIZE] === 0) this.#used.push(term);
    state[term * STATE + LAST_FILE] = file;
    state[term * STATE + SIZE] += parts.length - before;
    this.#owners.pushPair(term, parts.length - before);
  }

  /** The term pages of all that was added. The writer is then empty. */
  finish(terms: ByteStrings): Uint8Array[] {
    const state = this.#state, used = this.#used;
    const all = new VarintWriter(this.#parts.length + terms.ends.values[terms.count] + used.length * 8);
    const ends = layOut(all, terms, used, state);
    fillPieces(all.bytes, state, this.#parts.bytes, this.#owners);
    state.fill(0);
    this.#used.length = this.#parts.length = this.#owners.length = 0;
    return ends.map((end, at) => all.bytes.subarray(ends[at - 1] ?? 0, end));
  }

  #stateFor(termLimit: number): Int32Array {
    if (termLimit * STATE > this.#state.length) {
      const larger = new Int32Array(termLimit * STATE * 2);
      larger.set(this.#state);
      this.#state = larger;
    }
    return this.#state;
  }
}

/** Writes each term on its page with room for its piece, whose start it puts in `FIRST`. Returns where each page ends. */
function layOut(
  all: VarintWriter,
  { bytes, ends: { values: ends } }: ByteStrings,
  used: IntList,
  state: Int32Array,
): number[] {
  const pageCount = FIRST_TERM_PAGE + 1 + Math.floor(used.length / TERMS_PER_PAGE);
  // Each page's terms make a linked list, by their places in `used` plus one.
  const heads = new Int32Array(pageCount), next = new Int32Array(used.length + 1);
  for (let at = 1; at <= used.length; at++) {
    const term = used.values[at - 1], page = pageOfTerm(bytes, ends[term], ends[term + 1], pageCount);
    next[at] = heads[page];
    heads[page] = at;
  }
  return Array.from(heads.subarray(FIRST_TERM_PAGE), (head) => {
    for (let at = head; at > 0; at = next[at]) {
      const term = used.values[at - 1];
      all.piece(bytes, ends[term], ends[term + 1]);
      state[term * STATE + FIRST] = all.roomForPiece(state[term * STATE + SIZE]);
    }
    return all.length;
  });
}

/** Copies each part to where its term's piece has got to, which the term's `FIRST` says. */
function fillPieces(pages: Uint8Array, state: Int32Array, parts: Uint8Array, { values, length }: IntList): void {
  for (let at = 0, from = 0; at < length; at += 2) {
    const cursor = values[at] * STATE + FIRST;
    let to = state[cursor];
    for (const end = from + values[at + 1]; from < end;) pages[to++] = parts[from++];
    state[cursor] = to;
  }
}
