import { templateOf } from "../../rank/repeats.ts";
import type { Document } from "../document.ts";
import { Slicer } from "../slices.ts";

const ERROR =
  /\b(?:ERROR|ERR!|FATAL|CRIT(?:ICAL)?|SEVERE|PANIC|FAIL(?:ED|URE)?)(?![\w=])|\b(?:[Ee]rror|[Ff]atal|panic)(?: ?[A-Z]+\d+|\[\w+\])?[:\]]|\w(?:Error|Exception)(?::|$| \[)|\blevel"?[=:] ?"?(?:error|fatal)|^(?:Traceback \(|Exception in |E[ :] |error |not ok )|: \*\*\* |[✗✕✖×●] | panicked at |undefined reference|Segmentation fault|command not found|exit(?:ed with)? (?:code|status):? [1-9]/;
const TIME_STAMP = /^\[?(?:[A-Z]?[\d/.-]{4,10}[T ]|[A-Z][a-z]{2} [ \d]\d )?\d\d:\d\d:\d\d\S* ?/;
/** A stack frame, a quoted line of source or a cause, which belongs to the error above it. */
const CONTINUATION = /^(?:\s|$|\d+ *\||Caused by|>|[^\s:]+:\d+(?::\d+)?: (?:note|help))/;
/** Lines before an error that stay with it. */
const CONTEXT_LINES = 2;
const [BLOCK_SIZE, ERROR_SIZE] = [400, 2000];
/** A line is routine when its form occurs this often. */
const ROUTINE_COPIES = 6;
const MOST_FORMS = 100_000;

/** Whether text that has no headings is a log or a command's output. */
export function looksLikeLog(text: string): boolean {
  const lines = (text.length > 32_768 ? text.slice(0, 16_384) + text.slice(-16_384) : text).split("\n");
  return lines.filter((line) => TIME_STAMP.test(line)).length > lines.length / 3 ||
    lines.some((line) => ERROR.test(line.slice(0, 300)));
}

/**
 * Reads a log as slices of whole lines. An error has a slice with the lines that lead up to it and its trace, which is
 * marked as a failure. Routine lines, whose form recurs, share no slice with the others.
 */
export function readLog(text: string): Document {
  const copies = new Map<string, number>(), slicer = new Slicer(text, "log");
  const formOf = (line: string) => templateOf(line.slice(0, 200));
  for (const [line] of text.matchAll(/[^\n]+/g)) {
    const form = formOf(line);
    if (copies.size < MOST_FORMS || copies.has(form)) copies.set(form, (copies.get(form) ?? 0) + 1);
  }
  let kind = "", context: number[] = [];
  const cut = (offset: number) => slicer.cut(offset, kind === "error" ? { failure: true } : undefined);
  for (const { 0: line, index: start } of text.matchAll(/[^\n]+/g)) {
    const message = line.slice(0, 500).replace(TIME_STAMP, ""), size = start - slicer.position;
    const isError = ERROR.test(message), isRoutine = copies.get(formOf(line))! >= ROUTINE_COPIES;
    if (kind === "error" && CONTINUATION.test(message) && size < ERROR_SIZE) continue;
    const next = isError ? "error" : isRoutine ? "routine" : "other";
    const isFull = size + line.length > (isError && !isRoutine ? ERROR_SIZE / 2 : BLOCK_SIZE);
    if (next !== kind || isFull) {
      cut(isError ? context.find((offset) => offset >= slicer.position) ?? start : start);
      context = [];
    }
    kind = next;
    // Of routine lines, only the last says where an error struck.
    context = isError ? [] : [...isRoutine ? [] : context.slice(1 - CONTEXT_LINES), start];
  }
  cut(text.length);
  return slicer.finish();
}
