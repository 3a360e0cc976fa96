import type { Features } from "../../lib/rank/linear_model.ts";
import type { FileKind } from "../../lib/tree/index/file_kind.ts";
import type { SourceFile } from "../../lib/tree/read_source.ts";
import type { Declaration } from "../parse/declarations.ts";
import type { Match } from "../result.ts";

/** A declaration and how well it answers the question. */
export interface RankedDeclaration extends Declaration {
  path: string;
  /** From 0 to 1, where 1 is the best of its shortlist and 0 means that it has no word of the question. */
  score: number;
  features?: Features;
}

/** A line that has a word of the question or a needle. */
export interface RankedMatch extends Match {
  /** The probability that it is the answer, among the lines of its shortlist. */
  score: number;
  /** Whether it must be printed or counted. */
  isExact: boolean;
  /** One over the number of lines that its rarest guess is on; 0 without a guess, or in a test. */
  guessShare: number;
  /** Or part of a licence header. Such a line is here only if it is exact. */
  isImport: boolean;
  within?: RankedDeclaration;
  features?: Features;
}

/** A file of a shortlist. */
export interface RankedFile extends SourceFile {
  kind: FileKind;
  lines: string[];
  /** 1 for each line, by its number, of the licence header and the imports. */
  boilerplate: Uint8Array;
  /** All of them, in line order. */
  declarations: RankedDeclaration[];
  /** In line order. */
  matches?: RankedMatch[];
}

/** The lines in which a declaration's name is sought, after its decorators. */
const OPENING_LINES = 12;

/** Whether it is a function, class or the like, and not just a stretch of a file. */
export function isNamed({ kind }: Declaration): boolean {
  return kind !== "code" && kind !== "lines";
}

/** A declaration's own name, without its class. */
export function ownName({ name }: { name: string }): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

/** The line that has a declaration's name, or else its first. */
export function namingLine(lines: string[], { name, start, end }: Pick<Declaration, "name" | "start" | "end">): number {
  const own = ownName({ name }), opening = lines.slice(start - 1, Math.min(end, start + OPENING_LINES));
  return start + Math.max(0, opening.findIndex((line) => line.includes(own) && !/^\s*@\w+(?:[.(]|$)/.test(line)));
}
