import type { WalkReport } from "../../lib/tree/policy.ts";
import type { DeclarationKind, LineRange } from "../parse/outline.ts";
import type { Match, SourceBlock } from "../result.ts";

/** What every result has. */
export interface Noted {
  /** Anything degraded, such as a guessed character set. */
  notes: string[];
}

/** A declaration, with its members, and where it is. */
export interface Located extends LineRange {
  /** Relative to the root, with `/`. */
  path: string;
  /** Qualified, as in `Class.method`. */
  name: string;
  /** What it is. */
  kind: DeclarationKind;
}

/** A declaration, and the line that names it. */
export interface Definition extends Located, Pick<Match, "line" | "text"> {}

/** What `findReferences` returns. */
export interface References extends WalkReport, Noted {
  /** Which result this is. */
  kind: "references";
  /** The name, as asked. */
  name: string;
  /** Those in source code first. */
  definitions: Definition[];
  /** Every other line that holds the name as a whole word: source code first, then settings, tests and documents. */
  uses: Match[];
  /** How many there are, printed or not. `files` counts those with a use. */
  totals: { definitions: number; uses: number; files: number };
  /** The files with the most uses among those that the byte limit left out. */
  omitted: { path: string; uses: number }[];
  /** If nothing was found, names in the tree that are like it. */
  similar: string[];
}

/** A declaration with its source. */
export interface ShownDeclaration extends Located {
  /** With the comment above it. It ends before `end` if the byte limit cut it. */
  block: SourceBlock;
}

/** What `showDeclaration` returns. */
export interface Shown extends WalkReport, Noted {
  /** Which result this is. */
  kind: "declarations";
  /** The name or place, as asked. */
  target: string;
  /** The best match first. */
  declarations: ShownDeclaration[];
  /** Further matches, whose source is not shown; or the members in the part of a declaration that was cut. */
  others: Located[];
  /** How many declarations match, printed or not. */
  total: number;
  /** If nothing was found, names in the tree that are like it. */
  similar: string[];
}

/** One line of a file's outline. */
export interface OutlineEntry extends Omit<Located, "path"> {
  /** How many declarations it lies in. */
  depth: number;
  /** A function's parameters and result, or the first line of a notebook's cell. */
  signature?: string;
}

/** What `outlineCode` returns for a file. */
export interface FileOutline extends Noted {
  /** Which result this is. */
  kind: "file";
  /** As it was given. */
  path: string;
  /** How long the file is. */
  lineCount: number;
  /** In line order. */
  declarations: OutlineEntry[];
  /** How many the byte limit left out. The innermost go first. */
  omitted: number;
}

/** A folder, without those of its subfolders that are parts themselves. */
export interface Part {
  /** Relative to the root and ending in `/`; empty for the root. */
  path: string;
  /** How many files it has. */
  files: number;
  /** Its commonest file extensions. */
  extensions: string[];
  /** The most used first, judged by how many files hold or import their names. */
  declarations: Located[];
}

/** What `outlineCode` returns for a folder. */
export interface FolderMap extends WalkReport, Noted {
  /** Which result this is. */
  kind: "folder";
  /** As it was given. */
  path: string;
  /** How many files are searched in it. */
  files: number;
  /** The opening of its README. */
  readme?: SourceBlock & { path: string };
  /** In the order of their paths. */
  parts: Part[];
  /** How many parts the byte limit left out. */
  omitted: number;
}

/** The result of any way of navigating. */
export type Navigation = References | Shown | FileOutline | FolderMap;
