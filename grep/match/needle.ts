/**
 * Something that is looked for line by line, and where it was found: a guess of `expect`, a literal (an identifier or a
 * quoted message of the question, as written), or one alternative of a pattern.
 */
export interface Needle extends Occurrences {
  kind: "guess" | "literal" | "pattern";
  text: string;
  /** Whether each of its lines is printed or counted: true of patterns, and of literals if there is no pattern. */
  isExact?: boolean;
  /** Where it starts on a line, or -1. */
  columnIn(line: string): number;
}

/** Lines of the files of an index. */
export interface Occurrences {
  /** Places in the index's `files`. */
  files: number[];
  /** In all files together. */
  lineCount: number;
  /** Ascending, each once. */
  linesIn(file: number): number[];
}

/** Gives the lines of a file of the index; none if it can no longer be read. */
export type LineReader = (file: number) => Promise<string[]>;

export function occurrences(byFile: Map<number, number[]>): Occurrences {
  let lineCount = 0;
  for (const lines of byFile.values()) lineCount += lines.length;
  return { files: [...byFile.keys()], lineCount, linesIn: (file) => byFile.get(file) ?? [] };
}

/** The lines of a file that have an exact needle. */
export function exactLines(needles: Needle[], file: number): number[] {
  return [...new Set(needles.flatMap((needle) => needle.isExact ? needle.linesIn(file) : []))];
}
