import type { Document, Section } from "../document.ts";
import { SLICE_SIZE, Slicer } from "../slices.ts";
import { linkOperations } from "./operations.ts";
import { linkReferences, type References } from "./references.ts";
import type { DataNode } from "./tree.ts";

/** Room for the brackets and closing tags that follow a value. */
const SLACK = 40;
/** Where a long value may be cut, best first: paragraphs, sentences, lines and words, written plainly or as escapes. */
const SEAMS = [
  /\n\n|(?:\\r)?\\n(?:\\r)?\\n|<\/(?:p|pre|li|h\d)>(?:\\n)?/g,
  /[.!?](?:\s|\\n)|[。！？]|\\u3002/g,
  /\n|\\n/g,
  /[\s,]/g,
];

/** Cuts a source along its tree: a large value becomes a section, and small neighbours share a slice. */
export function sliceTree(text: string, format: string, root: DataNode, references?: References): Document {
  const slicer = new Slicer(text, format);

  const visit = (node: DataNode, level: number, end: number): void => {
    // Only a single value is cut: a run of small ones is over size just by the brackets around it.
    if (!node.children) return node.lastKey === undefined ? cutLongValue(slicer, text, end) : slicer.cut(end);
    for (const [at, child] of node.children.entries()) {
      const section = sectionOf(child, node, format === "xml");
      if (section) slicer.open(level, section);
      // Brackets, commas and closing tags go with the value before them.
      visit(child, level + 1, node.children[at + 1]?.start ?? end);
      slicer.close(level);
    }
  };
  // The only document of a file needs no number.
  const top = root.children?.length === 1 && root.children[0].key === 0 ? root.children[0] : root;
  visit(top, 1, text.length);
  const result = slicer.finish();
  if (references) linkReferences(references, result.blocks, slicer.starts);
  linkOperations(top, references, result.blocks, slicer.starts);
  return result;
}

/** An OpenAPI operation is named by its method and path together, so the path gets no section around it. */
function sectionOf(node: DataNode, parent: DataNode, labelsMembers: boolean): Section | undefined {
  if (node.role === "operation") {
    return { title: `${String(node.key).toUpperCase()} ${parent.key}`, ...node.label && { anchor: node.label } };
  }
  if (node.children?.some(({ role }) => role === "operation")) return undefined;
  const isShared = parent.role === "path" && parent.children!.slice(0, 40).some(({ role }) => role === "operation");
  const title = isShared ? String(parent.key) : titleOf(node, labelsMembers);
  if (title) return node.lastKey === undefined && node.children && !isShared ? { title } : { title, minor: true };
}

/** A small member shows its own key, so it needs no title. Items show no index, so they do. Tags repeat, so they take a label. */
function titleOf(
  { key, lastKey, label, children, start, end, pointer }: DataNode,
  labelsMembers: boolean,
): string | undefined {
  const isLarge = children !== undefined || end - start > SLICE_SIZE;
  if (lastKey !== undefined) return typeof key === "number" ? `[${key}..${lastKey}]` : undefined;
  if (typeof key === "number") return label ? `[${key}] ${label}` : `[${key}]`;
  if (!isLarge && !pointer) return undefined;
  return label && labelsMembers ? `${key} ${label}` : key || '""';
}

function cutLongValue(slicer: Slicer, text: string, end: number): void {
  for (let from = slicer.position; end - from > SLICE_SIZE + SLACK;) {
    from += SLICE_SIZE / 3;
    from += seamIn(text.slice(from, Math.min(from + SLICE_SIZE * 2 / 3, end - SLICE_SIZE / 6)));
    slicer.cut(from);
  }
  slicer.cut(end);
}

function seamIn(stretch: string): number {
  for (const pattern of SEAMS) {
    const seam = [...stretch.matchAll(pattern)].at(-1);
    if (seam) return seam.index + seam[0].length;
  }
  // No words at all: cut anywhere but inside an escape or a surrogate pair.
  const unfinished = stretch.slice(-12).search(/\\|[\ud800-\udbff]/);
  return stretch.length - (unfinished < 0 ? 0 : 12 - unfinished);
}
