/**
 * What a unit of a file is. `class` is the header of anything that holds methods, `type` a type without any, `block` an
 * indented block in a language that has no rules, `code` what stands between declarations, `section` part of a document,
 * and `lines` a stretch of a file without any structure.
 */
export type DeclarationKind =
  | "function"
  | "method"
  | "class"
  | "type"
  | "variable"
  | "block"
  | "code"
  | "section"
  | "lines";

/** Lines of a file, counted from 1, both ends included. */
export interface LineRange {
  /** The first line. */
  start: number;
  /** The last line. */
  end: number;
}

/** A declaration as a parser sees it: whole, with its members inside. */
export interface OutlineNode extends LineRange {
  name: string;
  /** A `cell` starts at a marker, which is no unit, and lends its name to the code between its members. */
  kind: DeclarationKind | "cell";
  /** True if the name is a title or a line of text, such as `it(adds)`, which neither takes nor gives a qualifier. */
  isTitle?: boolean;
  /** The identifier that a title declares, if any. */
  symbol?: string;
  members?: OutlineNode[];
}

/**
 * Finds the declarations of a text whose lines end in `\n`. With a `focus`, only the declarations that hold that text
 * are looked into, and there fields and the functions inside functions count too.
 */
export type Outliner = (text: string, focus?: string) => OutlineNode[];

/** Declarations nested deeper stay part of the one around them. */
export const MAX_NESTING = 16;
