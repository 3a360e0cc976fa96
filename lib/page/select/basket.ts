import type { TokenCounter } from "../../text/tokens.ts";
import type { Document } from "../document.ts";
import type { Passage } from "../passages.ts";
import { neededBy, pathLine, printedForm, renderPassages } from "../render.ts";

/** Passages chosen one by one, most wanted first, with a running count of the tokens that they will print as. */
export class Basket {
  readonly passages = new Set<Passage>();
  tokens = 0;
  #document: Document;
  #count: TokenCounter;
  #blocks = new Set<number>();
  #sections = new Set<number | undefined>([undefined]);

  constructor(document: Document, count: TokenCounter) {
    this.#document = document;
    this.#count = count;
  }

  /** Adds a passage if it, its heading path and the blocks that it needs stay within `budget`. */
  add(passage: Passage, budget: number): boolean {
    if (this.passages.has(passage)) return true;
    const { blocks } = this.#document;
    const { first, last, part } = passage;
    const own = Array.from({ length: last - first + 1 }, (_, at) => first + at).filter((at) => !this.#blocks.has(at));
    const needed = neededBy(this.#document, passage, this.#blocks);
    const sections = new Set(
      [...own, ...needed].map((at) => blocks[at].section).filter((at) => !this.#sections.has(at)),
    );
    const lines = [
      ...own.map((at) => printedForm(blocks[at], blocks[at].text.slice(part?.start, part?.end))),
      ...needed.map((at) => printedForm(blocks[at], blocks[at].text)),
      ...[...sections].map((section) => pathLine(this.#document, section)),
    ];
    const cost = lines.reduce((sum, line) => sum + this.#count(line + "\n"), 0);
    if (this.tokens + cost > budget) {
      needed.forEach((at) => this.#blocks.delete(at));
      return false;
    }
    if (!part) own.forEach((at) => this.#blocks.add(at));
    sections.forEach((section) => this.#sections.add(section));
    this.passages.add(passage);
    this.tokens += cost;
    return true;
  }

  /** The text. The running count misses gap marks and repeated paths, so the last passages go until it really fits. */
  render(budget: number, options?: { gaps: boolean }): string {
    const chosen = [...this.passages];
    const rendered = (length: number): string => renderPassages(this.#document, chosen.slice(0, length), options);
    const text = rendered(chosen.length);
    if (budget === Infinity || this.#count(text) <= budget) return text;
    let [fits, overflows] = [0, chosen.length];
    for (let step = 1; overflows - fits > 1; step *= 2) {
      const tried = Math.max(overflows - step, (fits + overflows) >> 1);
      if (this.#count(rendered(tried)) <= budget) fits = tried;
      else overflows = tried;
    }
    chosen.slice(fits).forEach((passage) => this.passages.delete(passage));
    return rendered(fits);
  }
}
