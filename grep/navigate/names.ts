import { identifierParts, wordsOf } from "../../lib/text/terms.ts";
import type { CodeIndex } from "../../lib/tree/index/code_index.ts";
import { codeTerms } from "../../lib/tree/index/code_terms.ts";
import type { FileKind } from "../../lib/tree/index/file_kind.ts";
import type { FileRecord } from "../../lib/tree/index/segment.ts";
import type { Declaration } from "../parse/declarations.ts";

/** A name as a user writes it: `total`, `Cart.total`, `Cart::total`, `Cart#total` or `total()`. */
export interface Name {
  /** With dots between its parts. */
  qualified: string;
  /** The last part. */
  own: string;
  /** The part before that, if any. */
  owner?: string;
}

/** A line that holds a name. */
export interface Occurrence {
  line: number;
  column: number;
  text: string;
}

const KIND_ORDER: Record<FileKind, number> = { code: 0, data: 1, example: 2, test: 3, doc: 4 };
const WORD_CHARACTER = /[\p{L}\p{N}_]/u;
const DEFINING_WORD =
  /\b(?:def\w*|func?|function|fn|class|struct|enum|interface|trait|impl|object|module|type\w*|const|let|va[lr]|resource|create)\b(?!:)[^=,]*$/i;
const NO_DEFINITION =
  /^\s*(?:(?:import|from|return|assert|raise|if|await)\b|>>>|\/\/|\* |# )|= (?!(?:module\.)?exports)|[-+/,] ?$/;
const MAX_SIMILAR = 8;

export function parseName(written: string): Name {
  const trimmed = written.trim().replace(/(?<=.)\(\)$/, "");
  // The title of a handler, such as `app.get(/a.b)`, has no parts.
  const parts = /\(./.test(trimmed) ? [] : trimmed.split(/\.|::?|->|(?<=\w)#|\\/).filter(Boolean);
  return { qualified: parts.join(".") || trimmed, own: parts.at(-1) ?? trimmed, owner: parts.at(-2) };
}

/** The places in the index of the files that may hold all the words of a text: source code first, and then by path. */
export function filesWith(index: CodeIndex, text: string, mark = ""): number[] {
  const terms = mark ? [mark + text] : wordsOf(text).flatMap((word) => codeTerms(word).slice(0, 1));
  const [first, ...others] = terms.map((term) => index.postings(term));
  // A name such as `of` is in no index.
  const places = first?.files.filter((file) => others.every((one) => one.countIn(file))) ?? [...index.files.keys()];
  return places.sort((a, b) => inReadingOrder(index.files[a], index.files[b]));
}

export function standingOf({ kind, secondary }: FileRecord): number {
  return KIND_ORDER[kind] + (secondary ? 10 : 0);
}

function inReadingOrder(a: FileRecord, b: FileRecord): number {
  return standingOf(a) - standingOf(b) || (a.path < b.path ? -1 : 1);
}

/** The lines that hold `word` whole, in its own letter case. */
export function occurrencesOf(word: string, source: string): Occurrence[] {
  const found: Occurrence[] = [];
  const [mayJoinBefore, mayJoinAfter] = [WORD_CHARACTER.test(word[0]), WORD_CHARACTER.test(word.at(-1)!)];
  let [line, start, end] = [0, 0, -1];
  for (let at = source.indexOf(word); at >= 0; at = source.indexOf(word, Math.max(at + 1, found.length && end))) {
    if (mayJoinBefore && WORD_CHARACTER.test(source.charAt(at - 1))) continue;
    if (mayJoinAfter && WORD_CHARACTER.test(source.charAt(at + word.length))) continue;
    while (end < at) {
      line++;
      start = end + 1;
      end = source.indexOf("\n", start);
      if (end < 0) end = source.length;
    }
    found.push({ line, column: at - start, text: source.slice(start, end) });
  }
  return found;
}

/** Whether a line could be where the name is defined. It saves parsing the files that plainly only use it. */
export function mayDefine({ column, text }: Occurrence): boolean {
  const before = text.slice(Math.max(0, column - 200), column);
  if (/\([^)]*$/.test(before)) return false;
  if (DEFINING_WORD.test(before)) return true;
  const after = text.slice(column, column + 300).replace(/^[\p{L}\p{N}_$]+/u, "");
  if (NO_DEFINITION.test(before)) return false;
  // A value is given to it; or it has parameters, and a type before it or a body after them.
  return /^["'?]? ?(?::|=(?!=)|\{)|^;/.test(after) ||
    /^ ?[(<]/.test(after) && !/[.`"'[]$/.test(before) && (/\S/.test(before) || !/\)[,;]?$/.test(after));
}

/** Whether a unit declares the name. The owner may also be the file's module, as in `utils.parse`. */
export function declares({ symbol, name }: Declaration, path: string, { qualified, own, owner }: Name): boolean {
  if (symbol === undefined) return false;
  if (name === qualified || `.${symbol}`.endsWith(`.${qualified}`)) return true;
  // Vue puts `methods` between a component and its method, and `default` for the component.
  return owner !== undefined && `.${symbol}`.endsWith(`.${own}`) &&
    (symbol === own || symbol.startsWith("default.")) && path.split(/[/.]/).includes(owner);
}

/** Names in the tree that hold this one in any letter case or naming style, the shortest first. */
export function similarNames(index: CodeIndex, own: string): string[] {
  const parts = identifierParts(own);
  const longest = parts.reduce((a, b) => b.length > a.length ? b : a, "");
  if (longest.length < 3) return [];
  const joined = parts.join("");
  return index.wordsContaining(longest)
    .filter((word) => word !== own && word.length <= 60 && word.replaceAll("_", "").toLowerCase().includes(joined))
    .sort((a, b) => a.length - b.length || (a < b ? -1 : 1)).slice(0, MAX_SIMILAR);
}
