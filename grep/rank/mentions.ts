import { moduleOf } from "../../lib/tree/index/file_kind.ts";

/** A file that a question names: by its path, in a frame of a stack trace, or as a dotted module. */
export interface Mention {
  source: "path" | "frame" | "module";
  /** Folders and file name, without the extension. */
  parts: string[];
  /** 1, or less for the outer frames of a stack trace. */
  depth: number;
  line?: number;
  /** The rest of a frame's line, which names its function. */
  within?: string;
}

export const LINK = /\bhttps?:\/\/\S+/g;

const MAX_MENTIONS = 100;
const PATH =
  /(?<![\w./\\-])((?:[\w.@-]{0,80}[/\\]){0,30}[\w-]{1,80})\.([a-z]{1,5})\b(?![.(]\w)(?:(", line |:(?=\d)|#L| in )(\d*)(?=(.{0,80})))?/g;
/** Without a folder, only these tell a file from an attribute. */
const EXTENSION =
  /^(?:py[ix]?|[cm]?[jt]sx?|go|rs|java|kt|rb|php|[ch](?:pp)?|cc|cs|exs?|swift|scala|lua|sh|md|json|ya?ml|toml)$/;
const DOTTED = /(?<![\w./\\])[A-Za-z_]\w{0,80}(?:(?:\.|::|\\)\w{1,80}){1,12}/g;
/** Python prints the innermost frame last, and most other languages print it first. */
const INNERMOST_LAST = /most recent call last|^E {3}/m;

export function mentionsIn(text: string): Mention[] {
  const paths: Mention[] = [], frames: Mention[] = [];
  for (const [, path, extension, separator, line, within] of text.matchAll(PATH)) {
    const parts = path.split(/[/\\]/).filter((part) => /\w/.test(part));
    if (parts.length === 1 && !EXTENSION.test(extension)) continue;
    const source = separator && separator !== "#L" ? "frame" : "path";
    (source === "frame" ? frames : paths).push({ source, parts, depth: 1, line: Number(line) || undefined, within });
  }
  if (INNERMOST_LAST.test(text)) frames.reverse();
  frames.forEach((frame, at) => frame.depth = 1 / Math.sqrt(1 + at));
  const modules = [...new Set(text.replace(LINK, " ").match(DOTTED))]
    .map((name): Mention => ({ source: "module", parts: name.split(/\W+/), depth: 1 }));
  return [paths, frames, modules].flatMap((mentions) => mentions.slice(0, MAX_MENTIONS));
}

/** From 0 to 1: how surely a mention means this file. Each further folder that agrees halves the doubt. */
export function mentionStrength({ parts, source }: Mention, path: string): number {
  // Nearly every call ends here.
  if (!parts.some((part) => path.includes(part))) return 0;
  const { name } = moduleOf(path);
  const own = path.replace(/\.\w+$/, "").split("/");
  if (source === "module" && name !== own.at(-1)) own.pop();
  // A dotted name goes on past its module, to a class or a function.
  const last = source === "module" ? parts.lastIndexOf(name) : parts.length - 1;
  let agreeing = 0;
  while (agreeing <= last && agreeing < own.length && parts[last - agreeing] === own.at(-1 - agreeing)) agreeing++;
  if (agreeing === 0) return 0;
  return source !== "module" && agreeing === Math.min(own.length, parts.length) ? 1 : 1 - 0.5 ** (agreeing - 0.7);
}
