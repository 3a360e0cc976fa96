import { lineFinder } from "../../lib/text/lines.ts";
import type { OutlineNode, Outliner } from "./outline.ts";

const SCRIPT = /(<script\b(?:[^<>"]|"[^"]{0,400}"){0,400}>)([^]*?)(?:<\/script|$)/gi;
/** The line that `readSource` puts before each cell of a notebook. */
const CELL_MARKER = /^# %%(?: \[(\w+)\])?$/gm;

/** For Vue and Svelte: the declarations of each `<script>`. */
export function outlineScripts(outliner: Outliner): Outliner {
  return (text, focus) => {
    const lineAt = lineFinder(text);
    return [...text.matchAll(SCRIPT)].flatMap(({ 1: tag, 2: script, index }) =>
      movedDown(outliner(script, focus), lineAt(index + tag.length) - 1)
    );
  };
}

/** For notebooks: the cells by their number, and the functions and classes of those that hold code. */
export function outlineCells(outliner: Outliner): Outliner {
  return (text, focus) => {
    const lineAt = lineFinder(text);
    return [...text.matchAll(CELL_MARKER)].map(({ 1: type, index }, at, markers) => {
      const cell = text.slice(index, markers[at + 1]?.index).trimEnd();
      const start = lineAt(index);
      const members = type ? [] : outliner(cell, focus).filter(({ kind }) => kind !== "variable" || focus);
      const end = lineAt(index + cell.length);
      return { name: `cell ${at + 1}`, kind: "cell", start, end, members: movedDown(members, start - 1) };
    });
  };
}

function movedDown(nodes: OutlineNode[], lines: number): OutlineNode[] {
  return nodes.map((node) => ({
    ...node,
    start: node.start + lines,
    end: node.end + lines,
    members: node.members && movedDown(node.members, lines),
  }));
}
