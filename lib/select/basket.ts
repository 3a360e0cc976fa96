import type { TokenCounter } from "../text/tokens.ts";
import type { Document } from "../formats/document.ts";
import type { Passage } from "./passages.ts";
import { neededBy, pathLine, printedForm, renderPassages } from "./render.ts";

/** In these, a block needs its `$ref` targets, which may be most of the file. */
const FORMATS_WITH_REFERENCES = new Set(["json", "yaml"]);

/** One passage or `$ref` target in the basket, with the blocks that came along. */
interface Entry {
  passage?: Passage;
  needed: number[];
}

/** Passages chosen one by one, most wanted first, with a running count of the tokens that they will print as. */
export class Basket {
  readonly passages = new Set<Passage>();
  tokens = 0;
  #document: Document;
  #count: TokenCounter;
  #entries: Entry[] = [];
  #blocks = new Set<number>();
  #sections = new Set<number | undefined>([undefined]);

  constructor(document: Document, count: TokenCounter) {
    this.#document = document;
    this.#count = count;
  }

  /** Adds a passage if it, its heading path and the blocks that it cannot do without stay within `budget`. */
  add(passage: Passage, budget: number): boolean {
    if (this.passages.has(passage)) return true;
    const hasReferences = FORMATS_WITH_REFERENCES.has(this.#document.format);
    const needed = hasReferences ? [] : neededBy(this.#document, passage, this.#blocks);
    if (this.#take({ passage, needed }, budget)) return true;
    needed.forEach((index) => this.#blocks.delete(index));
    return false;
  }

  /** Adds the `$ref` targets of the passages, nearest first, and returns how many blocks did not fit. */
  addReferences(budget: number): number {
    const known = new Set(this.#blocks);
    const targets = [...this.passages].flatMap((passage) => neededBy(this.#document, passage, known));
    const firstLeft = targets.findIndex((index) => !this.#take({ needed: [index] }, budget));
    return firstLeft < 0 ? 0 : targets.length - firstLeft;
  }

  /** The text. The running count misses gap marks and repeated paths, so the last entries go until it really fits. */
  render(budget: number, whole = false): string {
    const rendered = (length: number): string => {
      const entries = this.#entries.slice(0, length);
      const needed = new Set(entries.flatMap((entry) => entry.needed));
      return renderPassages(this.#document, entries.flatMap((entry) => entry.passage ?? []), { whole, needed });
    };
    const text = rendered(this.#entries.length);
    if (budget === Infinity || this.#count(text) <= budget) return text;
    let [fits, overflows] = [0, this.#entries.length];
    for (let step = 1; overflows - fits > 1; step *= 2) {
      const tried = Math.max(overflows - step, (fits + overflows) >> 1);
      if (this.#count(rendered(tried)) <= budget) fits = tried;
      else overflows = tried;
    }
    for (const { passage } of this.#entries.splice(fits)) if (passage) this.passages.delete(passage);
    return rendered(fits);
  }

  #take(entry: Entry, budget: number): boolean {
    const { blocks } = this.#document;
    const { first = 0, last = -1, part } = entry.passage ?? {};
    const own = Array.from({ length: last - first + 1 }, (_, at) => first + at).filter((at) => !this.#blocks.has(at));
    const sections = new Set(
      [...own, ...entry.needed].map((at) => blocks[at].section).filter((at) => !this.#sections.has(at)),
    );
    const lines = [
      ...own.map((at) => printedForm(blocks[at], blocks[at].text.slice(part?.start, part?.end))),
      ...entry.needed.map((at) => printedForm(blocks[at], blocks[at].text)),
      ...[...sections].map((section) => pathLine(this.#document, section)),
    ];
    const cost = budget === Infinity ? 0 : lines.reduce((sum, line) => sum + this.#count(line + "\n"), 0);
    if (this.tokens + cost > budget) return false;
    if (!part) own.forEach((at) => this.#blocks.add(at));
    sections.forEach((section) => this.#sections.add(section));
    if (entry.passage) this.passages.add(entry.passage);
    this.#entries.push(entry);
    this.tokens += cost;
    return true;
  }
}
