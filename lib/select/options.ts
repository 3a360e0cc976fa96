import { usageError } from "../io/failure.ts";

/** How passages are chosen from a page. */
export interface SelectOptions {
  /** Who decides. `auto`, the default, is Jev with a key and `local` without; `words` is BM25 alone. */
  judge?: "auto" | "jev" | "local" | "words";
  /** The most tokens of text to return; 6,000 unless given, and 0 for no limit. */
  maxTokens?: number;
  /** Return the headings, with anchors and token counts. */
  outline?: boolean;
  /** Read only this section: a name, `#anchor`, or a range `A..B`. */
  section?: string;
  /** Read only these pages of a PDF, such as `3`, `3..5` or `1,4..6`. */
  pages?: string;
  /** Return every block that has this text. */
  find?: string;
  /** Return the main content whole. */
  full?: boolean;
  /** Go on from here, as the `next` of a result that `maxTokens` cut says. */
  from?: number;
  /** False to leave out note and warning boxes. */
  notes?: boolean;
  /** False to neither read nor write any cache. */
  cache?: boolean;
  /** What the relative links of a page without a URL are resolved against. */
  baseUrl?: string;
  /** The Jev model; `jev-latest` unless given. */
  model?: string;
  /** The Jev key; TYPESAFE_API_KEY or the saved one unless given. */
  apiKey?: string;
  /** The base URL of a server with Jev's format; TYPESAFE_BASE_URL unless given. */
  jevBaseUrl?: string;
  /** The most input tokens to send to Jev; 400,000 unless given, and 0 for no limit. */
  maxJevTokens?: number;
  /** Jev requests at once; 32 unless given. */
  concurrency?: number;
  /** The first-pass probability that makes a passage a candidate; 0.6 unless given. */
  candidateThreshold?: number;
  /** The second-pass probability that keeps a passage; 0.8 unless given. */
  keepThreshold?: number;
  /** The second-pass probability that keeps the neighbour of a kept passage; 0.6 unless given. */
  neighborThreshold?: number;
  /** A page of at most this many tokens is returned whole; 2,000 unless given. */
  passthroughTokens?: number;
  /** With Jev, near misses are added up to this many tokens; 300 unless given. */
  minOutputTokens?: number;
  /** Told of slow steps, such as the model's download. An empty message ends one. */
  progress?: (message: string) => void;
  /** Aborts the call, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** How a page is fetched, and how passages are chosen from it. */
export interface FetchOptions extends SelectOptions {
  /** Lets the page be on loopback or a private network. */
  allowPrivate?: boolean;
  /** Headers for the URL's own origin alone, such as a cookie. Such a page is private, and is not cached. */
  headers?: Record<string, string>;
  /** False to never start a browser. */
  render?: boolean;
  /** For the whole fetch; 30,000 unless given. */
  timeoutMs?: number;
  /** For the body, after decompression; 32 MB unless given. */
  maxBytes?: number;
  /** 20 unless given. */
  maxRedirects?: number;
}

export const DEFAULT_MAX_TOKENS = 6000;

/** Refuses a call that cannot be meant, before anything is fetched. */
export function checkRequest(questions: string[], options: FetchOptions): void {
  const modes = (["outline", "find", "full"] as const).filter((mode) =>
    options[mode] !== undefined && options[mode] !== false
  );
  if (modes.length > 1) throw usageError(`--${modes[0]} and --${modes[1]} cannot be used together.`);
  if (modes.length > 0 && questions.length > 0) throw usageError(`--${modes[0]} takes no question.`);
  if (questions.some((question) => question.trim() === "")) throw usageError("The question is empty.");
  for (const name of ["find", "section", "pages"] as const) {
    if (options[name]?.trim() === "") throw usageError(`--${name} needs a value.`);
  }
  if (questions.length + modes.length === 0 && options.section === undefined && options.pages === undefined) {
    throw usageError("Give a question, or one of --outline, --section, --pages, --find and --full.");
  }
  if (options.from !== undefined && questions.length > 0) {
    throw usageError("--from goes on with a cut listing, so it takes no question.");
  }
  if (options.pages !== undefined) pageRanges(options.pages);
  if (options.baseUrl !== undefined && !URL.canParse(options.baseUrl)) {
    throw usageError(`--base-url takes an absolute URL; not ${JSON.stringify(options.baseUrl)}.`);
  }
  for (const name of ["maxTokens", "from", "timeoutMs", "maxBytes", "maxRedirects", "maxJevTokens"] as const) {
    if (!((options[name] ?? 0) >= 0)) throw usageError(`${name} takes a number of at least 0.`);
  }
  for (const [name, value] of Object.entries(options.headers ?? {})) {
    // The value may be a secret, so it is not repeated.
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name) || !/^[\t -~\xa0-\xff]*$/.test(value)) {
      throw usageError("A header is written 'Name: value', on one line and in Latin letters.");
    }
  }
}

/** The first and last page of each range in a list such as `1,4..6` or `7-`. */
export function pageRanges(written: string): [number, number][] {
  return written.split(",").map((range) => {
    const [, first, dots, last] = /^\s*(\d*)\s*(\.\.|-)?\s*(\d*)\s*$/.exec(range) ?? [];
    if (!first && !last) {
      throw usageError(`--pages takes page numbers such as 3, 3..5 or 1,4..6; not ${JSON.stringify(written)}.`);
    }
    const ends = [Number(first || 1), dots ? Number(last || Infinity) : Number(first)];
    return [Math.min(...ends), Math.max(...ends)];
  });
}
