import { chooseJudge, type JudgeChoice } from "../judge/choose_judge.ts";
import type { Jev } from "../jev/client.ts";
import { findAccess } from "../jev/find_access.ts";
import { JevError } from "../jev/question.ts";
import { type Rankable, type Ranking, rankTexts } from "../rank/rank.ts";
import type { Settings } from "./settings.ts";
import type { SearchOutcome } from "./types.ts";

export const PRIVATE_TEXT = "private text stays here unless --judge jev";

/** Jev and the local ranker for one search, and the record of which one decided. It must be closed. */
export class Judges {
  /** Undefined without a key, and once Jev has been given up. */
  jev: Jev | undefined;
  #jevDecided = false;
  #ranked: Ranking["judge"] | undefined;
  #reasons: Set<string | undefined>;

  private constructor(
    /** The query and the goal, as the local ranker takes them. */
    readonly question: string,
    private settings: Settings,
    private choice: JudgeChoice,
    /** Whether text from a private address may go to Jev. */
    readonly jevTakesPrivate: boolean,
  ) {
    this.jev = choice.jev;
    this.#reasons = new Set([choice.reason]);
  }

  static async open(query: string, settings: Settings): Promise<Judges> {
    const access = settings;
    const choice = await chooseJudge({ ...access, material: "public" });
    const forPrivate = choice.jev && (await chooseJudge({ ...access, material: "private" })).jev;
    await forPrivate?.close();
    if (!choice.mayFallBack && (await findAccess(access).next()).done) {
      await choice.jev?.close();
      throw new JevError("--judge jev needs a key: set TYPESAFE_API_KEY, or run `jevfetch auth`.", "fatal");
    }
    return new Judges([query, settings.goal].filter(Boolean).join(" "), settings, choice, Boolean(forPrivate));
  }

  /** Loads the encoder, mostly on other threads, while pages are fetched and parsed. `rank` reports a failure. */
  warmUp(): void {
    if (this.choice.judge === "words") return;
    const { signal, progress } = this.settings;
    import("../rank/encoder.ts").then(({ loadEncoder }) => loadEncoder({ signal, progress })).catch(() => {});
  }

  /** Ranks locally. The encoder reads at most `encodeBudget` word pieces; with 0 the order is BM25's. */
  async rank(texts: Rankable[], encodeBudget: number, { mayCache = true, sureCharacters = 0 } = {}): Promise<Ranking> {
    const { signal, progress, cache = true } = this.settings;
    const judge = encodeBudget === 0 || this.choice.judge === "words" ? "words" : "local";
    const options = { judge, encodeBudget, sureCharacters, cache: cache && mayCache, signal, progress } as const;
    const ranking = await rankTexts(this.question, texts, options);
    if (encodeBudget > 0) this.#ranked = ranking.judge;
    this.#reasons.add(ranking.fallback);
    return ranking;
  }

  /** After a round of questions: throws if the search must end, and says why any of them went unanswered. */
  checkRound(anyAnswered: boolean): string {
    this.settings.signal?.throwIfAborted();
    const { failure, refusal, limitReached } = this.choice.jev!;
    if (failure && !this.choice.mayFallBack) throw failure;
    this.#jevDecided ||= anyAnswered;
    if (failure) return `Jev failed: ${failure.message}`;
    return refusal && !limitReached ? `Jev refused the text: ${refusal.message}` : "--max-jev-tokens was reached";
  }

  /** Leaves the rest of the search to the local ranker. */
  giveUpOnJev(reason: string): void {
    this.jev = undefined;
    this.noteReason(reason);
  }

  /** Says why the local ranker decides, should Jev decide nothing. */
  noteReason(reason: string): void {
    this.#reasons.add(reason);
  }

  get record(): Pick<SearchOutcome, "judge" | "judgeReason" | "jevTokens"> {
    const jevTokens = this.choice.jev?.usage.inputTokens ?? 0;
    if (this.#jevDecided || !this.#ranked) return { judge: this.#jevDecided ? "jev" : "none", jevTokens };
    return { judge: this.#ranked, judgeReason: [...this.#reasons].filter(Boolean).join("; ") || undefined, jevTokens };
  }

  async close(): Promise<void> {
    await this.choice.jev?.close();
  }
}
