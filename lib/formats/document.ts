/** What every format is read into. Plain data, so that it can be cached as JSON. */

/** One heading, or a defined term, and so one step of a heading path. */
export interface Section {
  title: string;
  /** Index of the enclosing section; absent at the top. */
  parent?: number;
  /** The fragment that leads here, without `#`. */
  anchor?: string;
  /** A definition's term, a tab's label, a post's author or a page number: part of the path, not of the outline. */
  minor?: boolean;
}

/**
 * - `prose`, `item` and `row` are in output form (links, list markers, ` | `); lines that look like headers are escaped
 *   when printed.
 * - `code` is unfenced, and printed in a fence.
 * - `slice` is a piece of a plain source. It is never edited, so it is fenced if a line looks like a header.
 * - `heading` has no text; it lets a heading without a body print.
 */
export type BlockKind = "prose" | "item" | "row" | "code" | "slice" | "heading";

/** A paragraph, list item, table row, code sample or slice of any length. Selection cuts long ones itself. */
export interface Block {
  kind: BlockKind;
  text: string;
  /** Index of the innermost section; absent before the first heading. */
  section?: number;
  /** The fence's language, for `code`. */
  language?: string;
  /** The source text between the block before and this one. Two such blocks print as one when both are chosen. */
  glue?: string;
  /** Indexes of blocks that always print with this one: its header row, its `$ref` targets, the row it continues. */
  needs?: number[];
  /** Comments under an article, side boxes: a question may be answered from it, but `--full` leaves it out. */
  peripheral?: boolean;
  /** The page hides it, and a reader cannot reveal it. It prints with a label, and ranks last. */
  hidden?: boolean;
  /** The line of a text source on which it starts, from 1. */
  line?: number;
  /** In a log: an error, with its lead-up and its trace. */
  failure?: boolean;
  /** A note or warning box. */
  note?: boolean;
  /** The page of a PDF, from 1. */
  page?: number;
}

export interface Link {
  text: string;
  url: string;
}

/** Why a page that answered 200 is not the page that was asked for. */
export type Wall = "challenge" | "login" | "javascript" | "missing";

export interface Document {
  /** `html`, `markdown`, `pdf`, ... */
  format: string;
  title: string;
  sections: Section[];
  blocks: Block[];
  /** For each fragment of the page, the index of the first block at or after it. */
  anchors: Record<string, number>;
  /** For a fragment that names no heading, the index after the last block of what it names. */
  anchorEnds?: Record<string, number>;
  /** Every absolute http(s) link, those in navigation included. */
  links: Link[];
  /** Sentences on what is missing or degraded, for `# note:` lines. */
  notes: string[];
  /** Visible text that is in no block, such as menus and footers, a paragraph an entry. Only `find` looks at it. */
  furniture?: string[];
  /** The language that the page declares, such as `de`. */
  language?: string;
  wall?: Wall;
  /** Where a meta refresh leads. */
  refresh?: string;
  /** The page's own Markdown form (`<link rel="alternate" type="text/markdown">`). */
  markdownUrl?: string;
  /** The page has scripts, so a browser may find more in it. */
  scripted?: boolean;
  /** It has scripts and an empty table or an empty application root: a browser is worth trying however long it is. */
  hollow?: boolean;
}

/** The sections from the outermost down to `section`, as indexes. */
export function sectionChain(document: Pick<Document, "sections">, section: number | undefined): number[] {
  const chain: number[] = [];
  for (let at = section; at !== undefined; at = document.sections[at].parent) chain.push(at);
  return chain.reverse();
}

/** The titles from the outermost section down to `section`. */
export function headingPath(document: Pick<Document, "sections">, section: number | undefined): string[] {
  return sectionChain(document, section).map((at) => document.sections[at].title);
}
