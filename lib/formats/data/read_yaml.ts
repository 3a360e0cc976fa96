import { type Event, EVENT_ID, getScalarValue, parseEvents, YAMLException } from "js-yaml";
import type { Document } from "../document.ts";
import { moreThan } from "../more_than.ts";
import { readUnparsed } from "../text/read_plain.ts";
import { findReferences } from "./references.ts";
import { sliceTree } from "./slice_tree.ts";
import { DataTree } from "./tree.ts";

/** The parser holds an event for each entry, all at once. */
const MOST_ENTRIES = 500_000;

/** An open collection, or the stream of documents. */
interface Collection {
  /** The next item's index; absent in a mapping. */
  index?: number;
  /** In a mapping, the key whose value comes next. */
  key?: { text: string; start: number };
  /** The collection is itself a key, and so no value. */
  isKey?: boolean;
}

/** Reads YAML. Aliases are never expanded. A template or a broken file is read as text. */
export function readYaml(text: string): Document {
  if (moreThan(MOST_ENTRIES, /[\n,]/g, text)) return readUnparsed(text, `it has over ${MOST_ENTRIES} lines and commas`);
  let events: Event[];
  try {
    events = parseEvents(text, {});
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return readUnparsed(text, `it is not valid YAML (${error.reason})`);
  }

  const references = findReferences(text), tree = new DataTree(text, references);
  const open: Collection[] = [];
  const documents: Collection = { index: 0 };
  /** The end of the last scalar. */
  let reached = 0;
  for (const event of events) {
    if (event.type === EVENT_ID.DOCUMENT) {
      open.push(documents);
      continue;
    }
    if (event.type === EVENT_ID.POP) {
      const closed = open.pop()!;
      if (closed !== documents && !closed.isKey) tree.close(reached);
      continue;
    }
    const parent = open.at(-1)!, isScalar = event.type === EVENT_ID.SCALAR;
    const position = Math.max(
      reached,
      isScalar ? event.valueStart : "start" in event ? event.start : event.anchorStart,
    );
    const isKey = parent.index === undefined && !parent.key;
    const start = parent.key?.start ?? entryStart(text, reached, position);
    if (isKey) parent.key = { text: isScalar ? getScalarValue(text, event) : "?", start };
    else {
      tree.open(parent.key?.text ?? parent.index!++, start);
      parent.key = undefined;
    }
    if (event.type === EVENT_ID.MAPPING || event.type === EVENT_ID.SEQUENCE) {
      open.push({ index: event.type === EVENT_ID.SEQUENCE ? 0 : undefined, isKey });
      continue;
    }
    reached = Math.max(reached, isScalar ? event.valueEnd : event.anchorEnd);
    if (isKey) continue;
    if (isScalar && tree.atLabel) tree.label(getScalarValue(text, event), 1);
    tree.close(reached);
  }
  return sliceTree(text, "yaml", tree.finish(), references);
}

/** An entry starts on the line after the last one, and so has its dash, its quotes and the comments above it. */
function entryStart(text: string, reached: number, position: number): number {
  if (reached === 0) return 0;
  const gap = text.slice(reached - 1, position), lineEnd = gap.indexOf("\n");
  return lineEnd < 0
    ? position - Number(/["']$/.test(gap))
    : reached + lineEnd + /^(?:[ \t]*\n)*/.exec(gap.slice(lineEnd + 1, lineEnd + 200))![0].length;
}
