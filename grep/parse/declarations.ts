import { contentHash, openCache } from "../../lib/io/cache.ts";
import { messageOf } from "../../lib/io/failure.ts";
import { linesOf } from "../../lib/text/lines.ts";
import type { Outliner } from "./outline.ts";
import { parserFor } from "../../lib/tree/languages.ts";
import { loadParser } from "./parsers.ts";
import { type Declaration, stretches, unitsOf } from "./units.ts";

export type { Declaration };

export interface ParseOptions {
  /** False for `--no-cache`. */
  cache?: boolean;
  signal?: AbortSignal;
  /** Told when a parser fails to start or crashes. The file is then cut by lines. */
  onWarning?(message: string): void;
}

const CACHE = { version: 3, maxBytes: 64 * 2 ** 20 };
const MAX_REMEMBERED_FILES = 2000;
/** Larger files are generated, and a syntax tree takes some fifty times their size. */
const MAX_PARSED_CHARACTERS = 2_000_000;

const remembered = new Map<string, Declaration[]>();

/** The units of each file, in line order. Results are shared between calls, so leave them unchanged. */
export async function declarationsOf(
  files: { path: string; text: string }[],
  { cache: enabled, signal, onWarning }: ParseOptions = {},
): Promise<Declaration[][]> {
  const cache = openCache("parses", { ...CACHE, enabled });
  return await Promise.all(files.map(async ({ path, text }) => {
    const parser = text.length <= MAX_PARSED_CHARACTERS ? parserFor(path, text) : undefined;
    if (!parser) return byLines(linesOf(text));
    const key = `${parser} ${path.split(".").at(-1)} ${await contentHash(text)}`;
    let units = remembered.get(key) ?? await cache.readJson<Declaration[]>(key);
    if (!units) {
      try {
        const outliner = await loadParser(parser, enabled);
        signal?.throwIfAborted();
        units = parse(outliner, path, text);
      } catch (error) {
        signal?.throwIfAborted();
        onWarning?.(`The ${parser} parser failed, so some files are cut by lines: ${messageOf(error)}`);
        return byLines(linesOf(text));
      }
      await cache.writeJson(key, units);
    }
    remembered.delete(key);
    remembered.set(key, units);
    if (remembered.size > MAX_REMEMBERED_FILES) remembered.delete(remembered.keys().next().value!);
    return units;
  }));
}

function parse(outliner: Outliner, path: string, text: string): Declaration[] {
  const lines = linesOf(text);
  // Python would count a stray CR as the end of a line.
  const outline = outliner(lines.join("\n").replaceAll("\r", " ") + "\n", path);
  return outline ? unitsOf(outline, lines) : byLines(lines);
}

function byLines(lines: string[]): Declaration[] {
  return stretches(lines, 1, lines.length)
    .map((range) => ({ name: "(lines)", kind: "lines", ...range, commentStart: range.start }));
}
