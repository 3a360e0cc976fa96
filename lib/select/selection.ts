import type { TokenCounter } from "../text/tokens.ts";
import type { LoadedPage } from "./loaded_page.ts";
import type { SelectOptions } from "./options.ts";
import type { Page, PagePassage } from "./page_passages.ts";
import type { PageResult } from "./result.ts";

/** A page as the reader has it. */
export interface ReadPage extends LoadedPage, Page {
  /** The fragment of its URL, without `#`. */
  fragment?: string;
  /** It is a file or stdin, whose line numbers mean something to the caller. */
  isLocal?: boolean;
}

/** What was loaded for a read. */
export interface Sources {
  pages: ReadPage[];
  /** There is just one source, and it is no folder. */
  isOne: boolean;
  hasFolder: boolean;
  /** Under `outline`, the documents of the folders. */
  documents: { name: string; title: string }[];
  /** What will be said of them, which takes room. */
  notes: string[];
}

/** What every way of reading works from. */
export interface Reading {
  pages: ReadPage[];
  /** The passages to choose from: all of them, or those of the section or pages asked for. */
  passages: PagePassage[];
  hasOneSource: boolean;
  /** See `ChooseOptions`. */
  thoroughness?: number;
  /** `maxTokens`, or Infinity. */
  budget: number;
  options: SelectOptions;
  count: TokenCounter;
  /** The text of some passages. `whole` is for a page that is printed in full. */
  print(passages: PagePassage[], whole?: boolean): string;
  /** What a text takes of the budget. */
  sizeOf(text: string): number;
}

/** The part of a result that a way of reading decides, with the passages that it printed. */
export type Selection = Partial<PageResult> & Pick<PageResult, "status" | "explanation"> & { printed?: PagePassage[] };
