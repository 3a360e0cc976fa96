import { usageError } from "../io/failure.ts";
import type { Progress } from "../io/progress.ts";

/** Who decides what is relevant. `auto` is `jev` where there is a key and the text may be sent, and else `local`. */
export type JudgeName = "auto" | "jev" | "local" | "words";
export const JUDGES: readonly JudgeName[] = ["auto", "jev", "local", "words"];

/** The options that every function of the library takes. */
export interface CommonOptions {
  /** Who decides; JEVFETCH_JUDGE unless given, and then `auto`. `words` is BM25 alone. */
  judge?: JudgeName;
  /** The Jev key; TYPESAFE_API_KEY or the saved one unless given. */
  apiKey?: string;
  /** The server that receives the key and the text; TYPESAFE_BASE_URL unless given. */
  jevBaseUrl?: string;
  /** The Jev model; `jev-latest` unless given. */
  model?: string;
  /** The most input tokens to send to Jev; 400,000 unless given, and 0 for no limit. */
  maxJevTokens?: number;
  /** Requests to Jev at once; 32 unless given. */
  concurrency?: number;
  /** False to neither read nor write any cache. */
  cache?: boolean;
  /** Told of slow steps, such as the model's download. An empty message ends one. */
  progress?: Progress;
  /** Stops the call. */
  signal?: AbortSignal;
}

/** What each numeric option may be: a whole number of at least this, or any number in this range. */
export type NumberRules<Options> = { [Name in keyof Options]?: number | [least: number, most: number] };

const COMMON_RULES: NumberRules<CommonOptions> = { maxJevTokens: 0, concurrency: 1 };

/** Refuses bad values of the common options, and of a function's own numeric ones. */
export function checkOptions<Options extends CommonOptions>(options: Options, rules: NumberRules<Options> = {}): void {
  const refuse = (name: string, wanted: string): never => {
    const value = options[name as keyof Options];
    const written = typeof value === "string" ? JSON.stringify(value) : value;
    throw usageError((spell) => `${spell(name)} takes ${wanted}; not ${written}.`);
  };
  if (options.judge !== undefined && !JUDGES.includes(options.judge)) refuse("judge", `one of ${JUDGES.join(", ")}`);
  for (
    const [name, rule] of Object.entries<number | number[]>({ ...COMMON_RULES, ...rules } as Record<string, number>)
  ) {
    const value = options[name as keyof Options] as number | undefined;
    if (value === undefined) continue;
    if (typeof rule === "number") {
      if (!(Math.floor(value) === value && value >= rule)) refuse(name, `a whole number of at least ${rule}`);
    } else if (!(typeof value === "number" && value >= rule[0] && value <= rule[1])) {
      refuse(name, rule[1] === Infinity ? `a number of at least ${rule[0]}` : `a number from ${rule[0]} to ${rule[1]}`);
    }
  }
}
