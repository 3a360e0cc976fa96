/**
 * A quick test that rules out most entries before the patterns of an ignore file are tried on them one by one, which
 * is otherwise half the cost of a walk. It passes every name, in a folder, that a pattern matches, and a few more.
 */
export function couldMatch(ignoreFile: string): (folder: string, name: string) => boolean {
  const inName = new Set<string>(), inFolder = new Set<string>();
  for (const line of ignoreFile.split("\n")) {
    if (!line.trim() || line.startsWith("#")) continue;
    const pattern = line.trim().replace(/^!|\/$/g, "").replace(/\[[\w.~+-]+\]/g, "?");
    if (/[[\\]/.test(pattern)) return () => true;
    const [name, folder = ""] = pattern.split("/").reverse();
    if (/[^*]/.test(name)) inName.add(lastPiece(name) + (name.endsWith("*") ? "" : "$"));
    else inFolder.add(lastPiece(folder));
  }
  const [names, folders] = [inName, inFolder].map((pieces) => new RegExp([...pieces, "(?!)"].join("|"), "isu"));
  return (folder, name) => names.test(name) || folders.test(folder);
}

/** The last stretch of a glob that has no star, as a regular expression. */
function lastPiece(glob: string): string {
  const piece = glob.split("*").findLast(Boolean) ?? "";
  return piece.replace(/[$()+.\]^{|}]/g, "\\$&").replace(/\?+/g, (marks) => `.{1,${marks.length}}`);
}
