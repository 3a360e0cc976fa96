import type { Document } from "../formats/document.ts";
import type { ParsedPage } from "./parsed_page.ts";

/** A document with where it came from, and what may be done with it. */
export interface LoadedPage {
  parsed: ParsedPage;
  document: Document;
  /** Where it was read from in the end. */
  url?: string;
  /** It may go to Jev only if the user insists. */
  isPrivate: boolean;
  /** What is derived from it, such as vectors, may be cached. */
  mayCache: boolean;
  rendered: boolean;
  saved?: string;
  notes: string[];
}
