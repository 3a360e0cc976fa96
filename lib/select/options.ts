import { usageError } from "../io/failure.ts";
import { withoutPassword } from "../io/http.ts";
import { type Expect, parseExpect } from "../rank/expect.ts";
import { checkOptions, type CommonOptions, type NumberRules } from "../settings/options.ts";
import type { Ask, JevThresholds } from "./choice.ts";
import { LINKS, type Links } from "./links.ts";

/** How passages are chosen from a page. */
export interface SelectOptions extends CommonOptions, JevThresholds {
  /**
   * Words and phrases that the answer may hold, with commas between them. They steer the ranking, and are sent nowhere.
   * A list with an entry for each of several questions gives each its own.
   */
  expect?: Expect | Expect[];
  /** Which links print with their targets; `auto`, the default, is those worth following. */
  links?: Links;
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
  /** What the relative links of a page without a URL are resolved against. */
  baseUrl?: string;
  /** A page of at most this many tokens is returned whole; 2,000 unless given. */
  passthroughTokens?: number;
}

/** How a page is fetched, and how passages are chosen from it. */
export interface FetchOptions extends SelectOptions {
  /** Lets the page be on loopback or a private network. */
  allowPrivate?: boolean;
  /** Headers for the first URL's origin alone, such as a cookie. Such a page is private, and is not cached. */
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

const NUMBER_RULES: NumberRules<FetchOptions> = {
  maxTokens: 0,
  from: 0,
  timeoutMs: [0, Infinity],
  maxBytes: 0,
  maxRedirects: 0,
  passthroughTokens: 0,
  minOutputTokens: 0,
  candidateThreshold: [0, 1],
  keepThreshold: [0, 1],
  neighborThreshold: [0, 1],
};

/** The questions with their guesses. It refuses a call that cannot be meant, before anything is fetched. */
export function checkedAsks(questions: string[], options: FetchOptions): Ask[] {
  checkOptions(options, NUMBER_RULES);
  checkRequest(questions, options);
  options.signal?.throwIfAborted();
  const guesses = Array.isArray(options.expect) ? options.expect : [options.expect ?? []];
  const own = (at: number): Expect => guesses.length === questions.length ? guesses[at] : guesses.flat();
  return questions.map((question, at) => ({ question, expect: parseExpect(own(at)) }));
}

function checkRequest(questions: string[], options: FetchOptions): void {
  const [mode, other] = (["outline", "find", "full"] as const).filter((name) => (options[name] ?? false) !== false);
  if (other) throw usageError((spell) => `${spell(mode)} and ${spell(other)} cannot be used together.`);
  if (mode && questions.length > 0) throw usageError((spell) => `${spell(mode)} takes no question.`);
  if (questions.some((question) => typeof question !== "string" || !question.trim())) {
    throw usageError("The question is empty.");
  }
  for (const name of ["find", "section", "pages"] as const) {
    const value = options[name];
    if (value !== undefined && (typeof value !== "string" || !value.trim())) {
      throw usageError((spell) =>
        `${spell(name)} needs a value${typeof value === "string" ? "" : " that is a string"}.`
      );
    }
  }
  if (!mode && questions.length === 0 && options.section === undefined && options.pages === undefined) {
    throw usageError((spell) =>
      `Give a question, or one of ${["outline", "section", "pages", "find"].map(spell).join(", ")} and ${
        spell("full")
      }.`
    );
  }
  if (options.from !== undefined && questions.length > 0) {
    throw usageError((spell) => `${spell("from")} goes on with a cut listing, so it takes no question.`);
  }
  if (options.pages !== undefined) pageRanges(options.pages);
  if (options.links !== undefined && !LINKS.includes(options.links)) {
    throw usageError((spell) =>
      `${spell("links")} takes one of ${LINKS.join(", ")}; not ${JSON.stringify(options.links)}.`
    );
  }
  if (options.baseUrl !== undefined && !URL.canParse(options.baseUrl)) {
    throw usageError((spell) =>
      `${spell("baseUrl")} takes an absolute URL; not ${JSON.stringify(withoutPassword(options.baseUrl!))}.`
    );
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
      throw usageError((spell) =>
        `${spell("pages")} takes page numbers such as 3, 3..5 or 1,4..6; not ${JSON.stringify(written)}.`
      );
    }
    const ends = [Number(first || 1), dots ? Number(last || Infinity) : Number(first)];
    return [Math.min(...ends), Math.max(...ends)];
  });
}
