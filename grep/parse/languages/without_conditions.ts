/**
 * C or C# without `#if` and its kin; lines keep their numbers. Every branch is kept, unless each opens or closes the
 * same bracket; then the first is.
 */
export function withoutConditions(text: string): string {
  if (!/^[ \t]*#[ \t]*if/m.test(text)) return text;
  const lines = text.split("\n");
  const open: { depth: number; dropping: boolean }[] = [];
  let depth = 0;
  let dropping = 0;
  let isContinued = false;
  return lines.map((line) => {
    const directive = /^\s*#\s*(if|el|endif)/.exec(line)?.[1];
    const top = open.at(-1);
    if (directive === "if") open.push({ depth, dropping: false });
    if (directive === "el" && top && !top.dropping && top.depth !== depth) {
      top.dropping = true;
      dropping++;
    }
    if (directive === "endif" && open.pop()?.dropping) dropping--;
    const isDirective = directive !== undefined || isContinued;
    isContinued = isDirective && line.endsWith("\\");
    if (isDirective || dropping) return "";
    for (const bracket of line.match(/[{}()]/g) ?? []) depth += bracket === "{" || bracket === "(" ? 1 : -1;
    return line;
  }).join("\n");
}
