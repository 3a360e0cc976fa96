import { type Rankable, type Ranking, rankTexts } from "../rank/rank.ts";
import type { Ask } from "../select/choice.ts";
import type { Settings } from "./settings.ts";

/** Local ranking for one search, and the record of which judge did it. */
export class Ranker {
  /** Undefined until something has been ranked. */
  used: Pick<Ranking, "judge" | "fallback"> | undefined;

  constructor(readonly ask: Ask, private judge: Ranking["judge"], private settings: Settings) {}

  /** Loads the encoder, mostly on other threads, while pages are fetched and parsed. Ranking reports a failure. */
  warmUp(): void {
    if (this.judge === "words") return;
    import("../rank/encoder.ts").then(({ loadEncoder }) => loadEncoder(this.settings)).catch(() => {});
  }

  /** The encoder reads at most `encodeBudget` tokens; with 0 the order is BM25's. */
  async rank(texts: Rankable[], encodeBudget: number, { question, expect } = this.ask): Promise<Ranking> {
    const { signal, progress, cache } = this.settings;
    const judge = encodeBudget === 0 ? "words" : this.judge;
    const ranking = await rankTexts(question, texts, { expect, judge, encodeBudget, cache, signal, progress });
    if (encodeBudget > 0) this.used = ranking;
    return ranking;
  }
}
