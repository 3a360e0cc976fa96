import type { Document } from "../document.ts";
import { withoutJsonEscapes } from "./json_escapes.ts";
import { findReferences } from "./references.ts";
import { sliceTree } from "./slice_tree.ts";
import { DataTree, DEEPEST_PATH } from "./tree.ts";

const BARE_VALUE = /[^\s,:[\]{}"]+/y;

/**
 * Reads JSON and JSON Lines. It only looks for where values start and end, so comments, duplicate keys and a missing
 * end do no harm, and no number is ever converted.
 */
export function readJson(text: string): Document {
  const references = findReferences(text), tree = new DataTree(text, references);
  /** For each open container, its next index, or -1 in an object. The top level counts documents. */
  const indexes = [0];
  let key: string | undefined, keyStart = 0, buried = 0;
  const openValue = (start: number) => {
    const depth = indexes.length - 1;
    tree.open(indexes[depth] < 0 ? key ?? "" : indexes[depth]++, key === undefined ? start : keyStart);
    key = undefined;
  };

  for (let at = 0, end; at < text.length; at = end) {
    const mark = text[at];
    end = at + 1;
    if (mark <= " " || mark === "," || mark === ":") continue;
    if (mark === "{" || mark === "[") {
      // In JSON Lines, the line after one that was cut short starts a new document.
      const isMisplaced = key === undefined && buried === 0 && indexes[indexes.length - 1] < 0;
      if (isMisplaced && text[at - 1] === "\n") { for (; indexes.length > 1; indexes.pop()) tree.close(at); }
      if (indexes.length > DEEPEST_PATH) buried++;
      else {
        openValue(at);
        indexes.push(mark === "[" ? 0 : -1);
      }
    } else if (mark === "}" || mark === "]") {
      key = undefined;
      if (buried > 0) buried--;
      else if (indexes.length > 1) {
        indexes.pop();
        tree.close(end);
      }
    } else if (mark === "/" && (text[end] === "/" || text[end] === "*")) {
      end = after(text, text[end] === "/" ? "\n" : "*/", at + 2);
    } else {
      BARE_VALUE.lastIndex = at;
      if (mark === '"') end = stringEnd(text, at);
      else if (BARE_VALUE.test(text)) end = BARE_VALUE.lastIndex;
      if (buried > 0) continue;
      if (key === undefined && indexes[indexes.length - 1] < 0) {
        key = wordsOf(text, at, end);
        keyStart = at;
      } else {
        openValue(at);
        if (tree.atLabel) tree.label(wordsOf(text, at, end), 1);
        tree.close(end);
      }
    }
  }
  const document = sliceTree(text, "json", tree.finish(), references);
  for (const block of document.blocks) block.language = "json";
  return document;
}

function wordsOf(text: string, start: number, end: number): string {
  return text[start] === '"' ? withoutJsonEscapes(text.slice(start + 1, end - 1)) : text.slice(start, end);
}

function after(text: string, mark: string, from: number): number {
  const at = text.indexOf(mark, from);
  return at < 0 ? text.length : at + mark.length;
}

/** A string cannot span lines, so one that is never closed spoils only its own line. */
function stringEnd(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 0x5c) at++;
    else if (code === 0x22 || code === 0x0a) return at + 1;
  }
  return text.length;
}
