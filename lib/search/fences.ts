/** The lines of rendered text, with `edit` applied to those outside code fences. */
export function mapOutsideFences(content: string, edit: (line: string) => string): string[] {
  let fence: string | undefined;
  return content.split("\n").map((line) => {
    const inside = fence !== undefined;
    fence = inside ? (line === fence ? undefined : fence) : line.match(/^(`{3,})[^`]*$/)?.[1];
    return inside ? line : edit(line);
  });
}
