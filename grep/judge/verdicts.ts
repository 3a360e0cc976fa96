import type { Inquiry } from "../../lib/judge/inquiry.ts";
import type { Judge } from "../../lib/judge/judge.ts";
import type { Excerpt } from "../../lib/text/excerpt.ts";
import { linesOf } from "../../lib/text/lines.ts";
import type { RankedDeclaration, RankedFile } from "../rank/rank_code.ts";
import { joinRanges, widen } from "../select/widen.ts";
import { excerptOfLines } from "./excerpts.ts";

/** Over this, Jev confirms an item; over the second, the item is still worth a look. */
export const [CONFIRMED, PLAUSIBLE] = [0.5, 0.25];
/** Jev sees this much of a declaration: its opening, and the part with the question's words. */
const SHOWN_CHARACTERS = 2000;
const SHOWN = { whole: SHOWN_CHARACTERS, excerpt: SHOWN_CHARACTERS * 0.9 };

/** The files that a search has opened, and what Jev said of their declarations. */
export class Verdicts {
  /** By path, in the order in which they were found. */
  readonly files = new Map<string, RankedFile>();
  /** In the order asked. Undefined means unjudged. */
  readonly probabilities = new Map<RankedDeclaration, number | undefined>();
  readonly #judge: Judge;
  readonly #lines = new Map<string, string[]>();
  readonly #sources = new Map<RankedDeclaration, Excerpt>();

  constructor(judge: Judge) {
    this.#judge = judge;
  }

  /** A file that is already here keeps its first reading, which the verdicts refer to. */
  add(files: RankedFile[]): RankedFile[] {
    for (const file of files) if (!this.files.has(file.path)) this.files.set(file.path, file);
    return files.map(({ path }) => this.files.get(path)!);
  }

  /** The confirmed declarations, the likeliest first. */
  confirmed(): RankedDeclaration[] {
    return [...this.probabilities].filter(([, p = 0]) => p > CONFIRMED).sort(([, p], [, q]) => q! - p!)
      .map(([declaration]) => declaration);
  }

  sourceOf(declaration: RankedDeclaration): Excerpt {
    if (!this.#sources.has(declaration)) {
      const { path, start } = declaration;
      if (!this.#lines.has(path)) this.#lines.set(path, linesOf(this.files.get(path)!.text));
      const lines = this.#lines.get(path)!;
      const ranges = joinRanges(lines, widen(this.files.get(path)!, declaration, SHOWN));
      const source = excerptOfLines(lines, ranges.length ? ranges : [{ start, end: start }]);
      this.#sources.set(declaration, ranges.length ? source : source.opening(SHOWN_CHARACTERS));
    }
    return this.#sources.get(declaration)!;
  }

  /** Whether declarations are evidence for the question; or, given `question`, whatever that asks. */
  inquiry(shared?: Record<string, unknown>, question?: (item: string) => string): Inquiry<RankedDeclaration> {
    return {
      group: "declarations",
      shared: shared ?? {
        criteria: "Evidence is code that carries out, decides or would have to change for the behaviour asked about, " +
          "a test of that behaviour, or text that states it. Sharing a topic or words is not enough. " +
          "… marks lines left out.",
      },
      describe: (one) => ({ path: one.path, name: one.name, source: this.sourceOf(one) }),
      questions: (item) => ({ yes: question?.(item) ?? `Is ${item} concrete evidence for \`query\`?` }),
    };
  }

  /** Asks about declarations. One that was judged before keeps its higher probability. */
  async judge(inquiry: Inquiry<RankedDeclaration>, declarations: RankedDeclaration[], tokens: number): Promise<void> {
    const answers = await this.#judge.ask(inquiry, declarations, { tokens });
    declarations.forEach((declaration, at) => {
      const known = [this.probabilities.get(declaration), answers[at]?.yes.value].filter((p) => p !== undefined);
      this.probabilities.set(declaration, known.length ? Math.max(...known) : undefined);
    });
  }
}
