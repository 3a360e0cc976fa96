/**
 * What a unit of a file is. `class` is the header of anything that holds methods, `type` a type without any, `code`
 * what stands between declarations, `section` part of a document, and `lines` a stretch of a file that was not parsed.
 */
export type DeclarationKind = "function" | "method" | "class" | "type" | "variable" | "code" | "section" | "lines";

/** Lines of a file, counted from 1, both ends included. */
export interface LineRange {
  /** The first line. */
  start: number;
  /** The last line. */
  end: number;
}

/** A declaration as a parser sees it: whole, with its members inside. Members of a `namespace` are not qualified. */
export interface OutlineNode extends LineRange {
  name: string;
  kind: DeclarationKind | "namespace";
  members?: OutlineNode[];
}

/** Finds the declarations of a text whose lines end in `\n`; undefined if it does not parse. */
export type Outliner = (text: string, path: string) => OutlineNode[] | undefined;

/** Declarations nested deeper stay part of the one around them. */
export const MAX_NESTING = 12;
