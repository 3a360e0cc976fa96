import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";

/**
 * A JSON text with `value` at the end of the list at `path`, which is made if it is missing. Text is only inserted,
 * laid out like its neighbours; jsonc-parser's own `modify` would reformat the lines that it touches.
 */
export function appendToJsonList(text: string, path: string[], value: string): string {
  const root = parseTree(text)!;
  let parent: Node | undefined;
  let added: unknown = value;
  for (let depth = path.length; !(parent = findNodeAtLocation(root, path.slice(0, depth))); depth--) {
    added = { [path[depth - 1]]: depth === path.length ? [added] : added };
  }

  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const lineStart = ({ offset }: Node): number => text.lastIndexOf("\n", offset) + 1;
  const indentOf = (node: Node): string => /^[ \t]*/.exec(text.slice(lineStart(node)))![0];
  const last = parent.children?.at(-1);
  const isOneLine = last && lineStart(last) === lineStart(parent);
  const whole = JSON.stringify(added, null, isOneLine ? undefined : step);
  // Of an object only the member is wanted, without its braces and their indent.
  const member = parent.type === "array" ? whole : whole.slice(1, -1).trim().replaceAll(`\n${step}`, "\n");
  const ownLine = `\n${member}`.replaceAll("\n", lineEnd + (last ? indentOf(last) : indentOf(parent) + step));

  const at = last ? last.offset + last.length : parent.offset + 1;
  const closing = text.slice(at, parent.offset + parent.length).includes("\n") ? "" : lineEnd + indentOf(parent);
  const inserted = isOneLine ? `, ${member}` : last ? `,${ownLine}` : ownLine + closing;
  return text.slice(0, at) + inserted + text.slice(at);
}
