import { linesOf } from "../../lib/text/lines.ts";
import type { FileKind } from "../../lib/tree/index/file_kind.ts";

const IMPORT = new RegExp(
  "^\\s{0,8}(?:" + [
    /import[ ({"'](?!\s*=)/,
    /from [\w.]+ import /,
    /(?:package|namespace) [\w.\\]+;?\s*$/,
    /(?:pub )?use [\w:\\]+(?:\{|::\*|;| as )/,
    /(?:global )?using (?:static )?[\w.]+;/,
    /# ?(?:include|import) ?[<"]/,
    /require(?:_relative|_once)?[ (]["']/,
    /(?:const|let|var|local) [\w${},:\s]{1,200}= require\(/,
    /alias [A-Z]/,
    /<\?php\s*$|["']use strict["']/,
  ].map(({ source }) => source).join("|") + ")",
);
const COMMENT = /^\s*(?:\/\/|\/?\*|#|--|;;|<!--)/;
const LICENCE = /copyright|spdx-license|licensed (?:under|to)|all rights reserved|permission is hereby/i;
const MAX_IMPORT_LINES = 500;
/** A licence may follow a shebang, an XML declaration or `<?php`. */
const LICENCE_STARTS_WITHIN = 4;

/** The lines of a file, and which of them are boilerplate. In a document, an import is an example. */
export function markedLines(text: string, kind: FileKind): { lines: string[]; boilerplate: Uint8Array } {
  const lines = linesOf(text);
  return { lines, boilerplate: kind === "doc" ? new Uint8Array() : boilerplateOf(lines) };
}

/** Marks with 1, by line number, the licence header and the imports of a source file. They answer no question. */
function boilerplateOf(lines: string[]): Uint8Array {
  const marks = new Uint8Array(lines.length + 1);
  for (let at = 0; at < lines.length; at++) {
    const isImport = IMPORT.test(lines[at]);
    if (!isImport && (at >= LICENCE_STARTS_WITHIN || !COMMENT.test(lines[at]))) continue;
    const last = isImport ? endOfImport(lines, at) : endOfComment(lines, at);
    if (isImport || lines.slice(at, last + 1).some((line) => LICENCE.test(line))) marks.fill(1, at + 1, last + 2);
    at = last;
  }
  return marks;
}

function endOfImport(lines: string[], first: number): number {
  if (!/[({]\s*$/.test(lines[first])) return first;
  return first + Math.max(0, lines.slice(first, first + MAX_IMPORT_LINES).findIndex((line) => /^\s*[)}]/.test(line)));
}

function endOfComment(lines: string[], first: number): number {
  const closing = /^\s*\/\*/.test(lines[first]) ? "*/" : /^\s*<!--/.test(lines[first]) ? "-->" : undefined;
  let last = first;
  if (closing) { while (last + 1 < lines.length && !lines[last].includes(closing)) last++; }
  else while (last + 1 < lines.length && COMMENT.test(lines[last + 1])) last++;
  return last;
}
