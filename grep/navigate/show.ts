import { relative, resolve, sep } from "node:path";
import { Failure, usageError } from "../../lib/io/failure.ts";
import { fileInfo, realPath } from "../../lib/io/files.ts";
import { linesOf } from "../../lib/text/lines.ts";
import type { CodeIndex } from "../../lib/tree/index/code_index.ts";
import { DEFINES_EXACTLY } from "../../lib/tree/index/code_terms.ts";
import { pace } from "../../lib/tree/pace.ts";
import { readSource, type SourceFile } from "../../lib/tree/read_source.ts";
import { withTree } from "../../lib/tree/with_tree.ts";
import { type Declaration, declarationAt, declarationsIn } from "../parse/declarations.ts";
import { fitShown, type Found } from "./fit_shown.ts";
import {
  declares,
  filesWith,
  mayDefine,
  type Name,
  occurrencesOf,
  parseName,
  similarNames,
  standingOf,
} from "./names.ts";
import { checkNavigation, type NavigateOptions } from "./options.ts";
import type { Shown } from "./result.ts";

/** `FILE:LINE`, `FILE:LINE:COLUMN` or `FILE:FIRST-LAST`. */
const PLACE = /^(.+?):(\d+)(?:-(\d+)|:\d+)?:?$/;
const NAME_IN_FILE = /^(.+\.\w+|.+\/[^:]+)::?([^:/]+(?:::[^:/]+)*)$/;
/** If more files than this hold a name, the source files in which the index saw it defined are tried first. */
const MANY_FILES = 100;
/** Up to this many files are all parsed, whatever their lines with the name look like. */
const FEW_FILES = 20;
/** What is shown on each side of a line that lies in no declaration. */
const NEARBY_LINES = 10;

/**
 * A declaration, whole and with its comment. The target is `NAME`, `Class.method`, `FILE:NAME`, `FILE:LINE` for the
 * declaration that holds that line, or `FILE:FIRST-LAST` for just those lines.
 *
 * ```ts ignore
 * const { declarations } = await showDeclaration("Cart.total");
 * console.log(declarations[0]?.block.text);
 * ```
 */
export async function showDeclaration(target: string, options: NavigateOptions = {}): Promise<Shown> {
  checkNavigation("name or place", target, options);
  return await withTree(options.root ?? ".", options, async (index, { root, skipped, problems }) => {
    const read = async (file: number): Promise<SourceFile> => {
      const { path } = index.files[file], { text = "", guessed } = await readSource(root, path, options);
      return { path, text, guessed };
    };
    const shown = (found: Found[], similar: string[] = []): Shown =>
      fitShown(found, { kind: "declarations", target, total: found.length, similar, skipped, problems }, options);

    async function named(name: Name, files: number[]): Promise<Found[]> {
      const found: (Found & { order: number })[] = [];
      const pause = pace(options.signal, () => options.progress?.(`Reading files with ${name.own}`));
      for (const file of files) {
        await pause();
        const source = await read(file), { path, text } = source;
        const mayHold = isTitle(name) ||
          occurrencesOf(name.own, text).some(files.length > FEW_FILES ? mayDefine : Boolean);
        const units = mayHold ? declarationsIn(path, text, isTitle(name) ? "" : name.own) : [];
        for (const unit of units) {
          const closeness = closenessOf(unit, path, name);
          const last = found.at(-1);
          // A constructor has the name of its class, and so has the code between the members.
          if (closeness === undefined || last?.path === path && last.unit.wholeEnd >= unit.start) continue;
          found.push({ ...source, unit, order: standingOf(index.files[file]) * 10 + closeness });
        }
      }
      return found.sort((a, b) => a.order - b.order);
    }

    const [, written, first, last] = PLACE.exec(target.trim()) ?? [];
    if (written) {
      const file = fileNamed(written, index, root) ?? refuseFile(written);
      return shown([atLines(await read(file), Number(first), last ? Number(last) : undefined)]);
    }
    const [, inFile, member] = NAME_IN_FILE.exec(target.trim()) ?? [];
    const file = inFile ? fileNamed(inFile, index, root) : undefined;
    const name = parseName(file === undefined ? target : member);
    const files = file === undefined ? filesWith(index, name.own) : [file];
    let found = files.length > MANY_FILES ? await named(name, likelyFiles(index, name)) : [];
    if (!found.length) found = await named(name, files);
    if (found.length) return shown(found);
    // With a wrong owner, the right ones are the best hint.
    const others = name.owner ? await named(parseName(name.own), files.slice(0, MANY_FILES)) : [];
    const owned = [...new Set(others.map(({ unit }) => unit.name))].slice(0, 8);
    return shown([], owned.length ? owned : similarNames(index, name.own));
  });
}

function isTitle({ own }: Name): boolean {
  return /[\s(]/.test(own);
}

/** 0 for the best kind of match, and undefined for none. `edit` also finds the handler `socket.on(edit)`. */
function closenessOf(unit: Declaration, path: string, name: Name): number | undefined {
  const isExact = unit.name === name.qualified && (unit.kind !== "code" || isTitle(name));
  if (isExact || declares(unit, path, name)) return (/variable|section/.test(unit.kind) ? 2 : 0) + (isExact ? 0 : 1);
  return unit.kind !== "block" && unit.name.endsWith(`(${name.qualified})`) ? 4 : undefined;
}

function likelyFiles(index: CodeIndex, { own, owner }: Name): number[] {
  const defining = filesWith(index, own, DEFINES_EXACTLY);
  const withOwner = new Set(owner ? filesWith(index, owner) : defining);
  return defining.filter((file) => withOwner.has(file) && standingOf(index.files[file]) === 0);
}

/** The searched file that a path names: from the root, from the working folder, or as the end of just one path. */
function fileNamed(written: string, { files }: CodeIndex, root: string): number | undefined {
  for (const whole of [resolve(root, written), resolve(written)]) {
    const path = fileInfo(whole) && relative(root, realPath(whole)).replaceAll(sep, "/");
    const file = path ? files.findIndex((one) => one.path === path) : -1;
    if (file >= 0) return file;
  }
  const ending = files.filter(({ path }) => path.endsWith(`/${written}`));
  if (ending.length < 2) return ending.length ? files.indexOf(ending[0]) : undefined;
  const examples = ending.slice(0, 3).map(({ path }) => JSON.stringify(path)).join(", ");
  throw usageError(
    `${ending.length} files end in ${JSON.stringify(written)}, such as ${examples}; give the whole path.`,
  );
}

function refuseFile(written: string): never {
  throw new Failure(
    "FileNotFound",
    `${JSON.stringify(written)} is not among the files that are searched under this root.`,
  );
}

function atLines(source: SourceFile, line: number, last: number | undefined): Found {
  const { path, text } = source, count = linesOf(text).length;
  if (line < 1 || line > count) throw usageError(`${JSON.stringify(path)} has no line ${line}; its last is ${count}.`);
  if (last !== undefined && last < line) throw usageError(`The lines ${line}-${last} end before they start.`);
  const units = declarationsIn(path, text);
  const stretch = (start: number, end: number): Declaration => {
    [start, end] = [Math.max(1, start), Math.min(end, count)];
    return { name: "(lines)", kind: "lines", start, end, commentStart: start, wholeEnd: end };
  };
  if (last !== undefined) return { ...source, unit: stretch(line, last) };
  const own = declarationAt(units, line);
  const around = units.findLast((one) => one.start <= line && line <= one.wholeEnd && one.wholeEnd > one.end);
  const unit = (own?.kind === "code" && own.wholeEnd === own.end ? around ?? own : own ?? around) ??
    stretch(line - NEARBY_LINES, line + NEARBY_LINES);
  return { ...source, unit, line };
}
