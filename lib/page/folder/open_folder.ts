import { sep } from "node:path";
import { documentFormatOf } from "../../formats/formats.ts";
import { Failure } from "../../io/failure.ts";
import type { Progress } from "../../io/progress.ts";
import { readablePath } from "../../io/readable.ts";
import { DEFAULT_MAX_BYTES } from "../../io/transport.ts";
import { counted } from "../../text/counted.ts";
import { describeSize } from "../../text/size.ts";
import type { CodeIndex } from "../../tree/index/code_index.ts";
import { withIndex } from "../../tree/index/with_index.ts";
import { walk } from "../../tree/walk.ts";
import type { LocalOptions } from "../load_local.ts";
import { documents } from "./documents.ts";
import { parsingAhead } from "./parse_ahead.ts";

export interface FolderOptions extends LocalOptions {
  progress?: Progress;
}

/** A folder's documents as they are now. */
export interface OpenFolder {
  index: CodeIndex;
  /** A document's path as the user would write it. */
  nameOf(path: string): string;
  /** What was withheld or could not be read. */
  notes: string[];
}

const MOST_NAMED_FAILURES = 3;
/** Sphinx keeps the source of `a/b.html` as `_sources/a/b.rst.txt`. */
const SPHINX_SOURCE = /(^|\/)_sources\/(.*?)(?:\.\w+)?\.txt$/;

/** Brings the index of a folder's documents up to date, and calls `use` with it. A folder that has none is refused. */
export async function withFolder<T>(folder: string, options: FolderOptions, use: (open: OpenFolder) => T): Promise<T> {
  const { maxBytes = DEFAULT_MAX_BYTES, cache = true, signal, progress } = options;
  const root = readablePath(folder, "run jevfetch in a folder above it", options.folders);
  const only = (name: string): boolean => documentFormatOf(name) !== undefined;
  const walked = await walk(root, { only, maxFileBytes: maxBytes, signal, progress });
  const paths = new Set(walked.files.map(({ path }) => path));
  walked.files = walked.files.filter(({ path }) =>
    !SPHINX_SOURCE.test(path) ||
    !["$1$2.html", "$1$2.html.gz", "$1$2/index.html"].some((page) => paths.has(path.replace(SPHINX_SOURCE, page)))
  );
  const prefix = /^\.[\\/]?$/.test(folder) ? "" : folder.endsWith("/") || folder.endsWith(sep) ? folder : `${folder}/`;
  const nameOf = (path: string): string => prefix + path;

  const { corpus, stop } = parsingAhead(documents(maxBytes, cache, signal), walked.files, nameOf, options);
  return withIndex(walked, { corpus, cache, signal, progress }, (index, unread) => {
    const failures = [
      ...[...walked.problems, ...unread.problems].map(({ path, kind }) => ({
        path,
        failure: kind === "too_large" ? `It is over ${describeSize(maxBytes)}.` : "It could not be opened.",
      })),
      ...index.files.filter(({ failure }) => failure),
    ].map(({ path, failure }) => `${nameOf(path)} was not read: ${failure}`);
    const withheld = (walked.skipped.sensitive_name ?? 0) + (unread.skipped.private_key ?? 0);
    const notes = [
      ...fewOf(failures),
      ...withheld ? [`withheld ${counted(withheld, "file")} that may hold secrets`] : [],
    ];
    if (index.files.every(({ failure }) => failure)) {
      const cause = notes.length > 0 ? notes.join("; ").replace(/\.$/, "") : "jg searches source code";
      throw new Failure("UnsupportedContent", `${JSON.stringify(folder)} has no documents to read; ${cause}.`);
    }
    return use({ index, nameOf, notes });
  }).finally(stop);
}

/** The first few notes on documents that failed, and a count of the others. */
export function fewOf(failures: string[]): string[] {
  const others = failures.length - MOST_NAMED_FAILURES;
  return others > 0
    ? [...failures.slice(0, MOST_NAMED_FAILURES), `${counted(others, "more document")} could not be read`]
    : failures;
}
