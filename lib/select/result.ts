/** How a read ended. */
export type PageStatus = "filtered" | "no_match" | "passthrough" | "empty" | "fetch_error";

/** A section that `section` can read. */
export interface SectionHint {
  /** Its heading. */
  title: string;
  /** Its fragment, without `#`. */
  anchor: string;
  /** The source that has it, when there are several. */
  source?: string;
}

/** One source of a read: one that was given, or a folder's document that is quoted. */
export interface SourceResult {
  /** The URL or path, as the `# source:` lines of `text` give it. */
  url: string;
  /** Its title. */
  title: string;
  /** Where it was read from, if a redirect made that differ from `url`. */
  final_url: string;
  /** How many of its blocks are in `text`. */
  blocks_kept: number;
  /** The path of its saved copy, for a PDF or binary file. */
  saved: string;
  /** Why it could not be read. */
  error: string;
}

/** What a read returns, and what `--json` prints. No field is ever null. */
export interface PageResult {
  /** How the read ended. */
  status: PageStatus;
  /** The passages, under their `##` heading paths. */
  text: string;
  /** The source as it was given, but for a password; several are joined by spaces. */
  url: string;
  /** The `cl100k_base` tokens of the whole page. */
  doc_tokens: number;
  /** The tokens of `text`. */
  out_tokens: number;
  /** The page's blocks, once short ones are joined and long ones cut. */
  blocks_total: number;
  /** How many of them are in `text`. */
  blocks_kept: number;
  /** Whether the text came from a browser. */
  rendered: boolean;
  /** Tokens that Jev billed for this read. */
  jev_input_tokens: number;
  /** Tokens that the answer cache saved. */
  jev_cached_input_tokens: number;
  /** Jev requests, live and cached. */
  jev_requests: number;
  /** The Jev versions that answered, joined by commas. */
  model: string;
  /** For `fetch_error`: the kind of error, a colon and its cause. */
  error: string;
  /** The path of a saved PDF or binary file. */
  saved: string;
  /** What the status means here. */
  explanation: string;
  /** Who chose the passages; `none` where nothing had to be chosen. */
  judge: "jev" | "local" | "words" | "none";
  /** Why that judge decided, and what it did. */
  judge_detail: string;
  /** Blocks that Jev gave no verdict on. They competed by their local rank. */
  unjudged: number;
  /** Where the page was read from, if a redirect made that differ from `url`. */
  final_url: string;
  /** The page's title. */
  title: string;
  /** Whether `doc_tokens` is an estimate, as it may be past 200,000. */
  doc_tokens_estimated: boolean;
  /** The next-best sections. */
  more: SectionHint[];
  /** For `no_match`: the page's top headings. */
  outline: SectionHint[];
  /** For `no_match`: the page's most promising links. */
  links: { text: string; url: string }[];
  /** For `find`: how often the text occurs. */
  matches: number;
  /** The `from` that gives the rest, where `maxTokens` cut a listing; otherwise 0. */
  next: number;
  /** Anything that was lost, cut or degraded. */
  notes: string[];
  /** Names in the question that no source has. */
  missing: string[];
  /** How the next call could do better. */
  tip: string;
  /** Each source, with what it gave. */
  sources: SourceResult[];
}

/** A result with every field, in the order of the JSON output. */
export function resultWith(fields: Partial<PageResult> & Pick<PageResult, "status" | "explanation">): PageResult {
  return {
    status: "empty",
    text: "",
    url: "",
    doc_tokens: 0,
    out_tokens: 0,
    blocks_total: 0,
    blocks_kept: 0,
    rendered: false,
    jev_input_tokens: 0,
    jev_cached_input_tokens: 0,
    jev_requests: 0,
    model: "",
    error: "",
    saved: "",
    explanation: "",
    judge: "none",
    judge_detail: "",
    unjudged: 0,
    final_url: "",
    title: "",
    doc_tokens_estimated: false,
    more: [],
    outline: [],
    links: [],
    matches: 0,
    next: 0,
    notes: [],
    missing: [],
    tip: "",
    sources: [],
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
  };
}
