import { linesOf } from "../../lib/text/lines.ts";
import type { CodeIndex } from "../../lib/tree/index/code_index.ts";
import type { Walk } from "../../lib/tree/listing.ts";
import { readSource } from "../../lib/tree/read_source.ts";
import { guessedNotes } from "../packet/walk_report.ts";
import { mostUsed } from "./most_used.ts";
import { fitted, type NavigateOptions } from "./options.ts";
import { extensionsOf, type Folder, partsOf } from "./parts.ts";
import type { FolderMap, Located } from "./result.ts";

const README_CHARACTERS = 900;
/** Badges, logos, notices, rules and lists of links. */
const DECORATION = /^\s*(?:$|[<>]|[-*] \[|!?\[!?\[|!\[|\[[^\]]*\]:|\.\. |:\w+:|\||[-=*_#]{3,}\s*$|\[.*\)\W*$|\w+=")/;

/** A folder's README, its main parts, and the most used declarations of each. */
export async function mapFolder(
  path: string,
  index: CodeIndex,
  walked: Walk,
  options: NavigateOptions,
): Promise<FolderMap> {
  const read = async (path: string): Promise<string> => (await readSource(walked.root, path, options)).text ?? "";
  const folders = partsOf(index.files);
  // The square root leaves small parts a few names each.
  const total = folders.reduce((sum, { weight }) => sum + Math.sqrt(weight), 0);
  const named: { folder: Folder; declaration: Located; turn: number }[] = [];
  for (const folder of folders.filter(({ weight }) => weight > 0)) {
    options.signal?.throwIfAborted();
    const share = Math.sqrt(folder.weight) / total;
    const best = await mostUsed(folder.files, share, index, read);
    named.push(...best.map((declaration, at) => ({ folder, declaration, turn: at / share })));
  }
  const readmePath = index.files.find(({ path }) => /^readme(?:\.(?:md|markdown|rst|txt|adoc|org))?$/i.test(path))
    ?.path;
  const { text = "", guessed } = readmePath ? await readSource(walked.root, readmePath, options) : {};
  const readme = readmePath ? openingOf(readmePath, text) : undefined;
  const extensions = new Map(folders.map((folder) => [folder, extensionsOf(folder.files)]));

  const items = [...folders.slice(0, 8), readme, ...folders.slice(8), ...named.sort((a, b) => a.turn - b.turn)];
  return fitted(items, (chosen): FolderMap => {
    const parts = folders.filter((folder) => chosen.includes(folder)).map((folder) => ({
      path: folder.path,
      files: folder.files.length,
      extensions: extensions.get(folder)!,
      declarations: named.filter((one) => one.folder === folder && chosen.includes(one)).map((one) => one.declaration),
    }));
    return {
      kind: "folder",
      path,
      files: index.files.length,
      readme: chosen.includes(readme) ? readme : undefined,
      parts: parts.sort((a, b) => a.path < b.path ? -1 : 1),
      omitted: folders.length - parts.length,
      notes: guessedNotes(readme && chosen.includes(readme) ? [{ path: readme.path, guessed }] : []),
      skipped: walked.skipped,
      problems: walked.problems,
    };
  }, options);
}

/** A README's first lines of prose, up to the next heading or picture. */
function openingOf(path: string, text: string): FolderMap["readme"] {
  const lines = linesOf(text).slice(0, 200);
  const isProse = (line: string): boolean => !DECORATION.test(line) && !line.startsWith("#");
  let first = lines.findIndex((line) => isProse(line) && line.trim().split(" ").length > 4);
  if (first < 0) first = lines.findIndex((line) => line.trim());
  if (first < 0) return undefined;
  let [last, size] = [first, lines[first].length];
  for (let at = first + 1; at < lines.length && (size += lines[at].length) <= README_CHARACTERS; at++) {
    if (isProse(lines[at]) && !lines[at].startsWith("```")) last = at;
    else if (lines[at].trim()) break;
  }
  const opening = lines.slice(first, last + 1).join("\n");
  const isCut = opening.length > README_CHARACTERS * 2;
  return {
    path,
    start: first + 1,
    end: last + 1,
    text: isCut ? `${opening.slice(0, README_CHARACTERS).toWellFormed()}…` : opening,
  };
}
