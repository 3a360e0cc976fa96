import { isAbsolute, join } from "node:path";
import { isLoopback } from "../io/address.ts";
import { fileInfo } from "../io/files.ts";
import { withoutPassword } from "../io/http.ts";

/** Where text comes from, and how that was written. A `path` is a file's or a folder's. */
export type Source = { given: string } & ({ url: string } | { path: string } | { stdin: true });

const HOST =
  /^((?:[\p{L}\p{N}_-]+\.)+(?:\p{L}{2,}|xn--[\w-]+)|localhost|\d+(?:\.\d+){3}|\[[\da-f:.]+\]|[\w-]+(?=:\d))(:[^/?#]*)?([/?#].*)?$/iu;
/** A bare `name.ending` is a host only with one of these endings, or a country's that no kind of file shares. */
const HOST_ENDING =
  /\.(com|org|net|edu|gov|mil|int|dev|app|info|biz|xyz|site|blog|wiki|page|tech|cloud|news|localhost|[a-z]{2})$/i;
const FILE_ENDING =
  /\.(md|py|rs|sh|js|ts|go|rb|pl|pm|cs|cc|hh|mk|ml|ps|so|gz|xz|db|tf|kt|ex|hs|jl|el|in|ac|am|mm|vb|fs|po)$/i;

/** Reads the command's SOURCE: `-`, a URL with a scheme, an existing path, or a host. Anything else is a missing file. */
export function sourceOf(word: string, folder = "."): Source {
  if (word === "-") return { given: word, stdin: true };
  if (hasScheme(word)) return { given: word, url: word };
  const url = exists(word, folder) || exists(word.split("/")[0], folder) ? undefined : hostUrl(word);
  return url ? { given: word, url } : { given: word, path: word };
}

/**
 * Splits a command's words. The first is a source, and so are the existing paths that follow it, and any URL. The last
 * word is a question though a file has its name, unless questions are `refused`, or `optional` and it is written as a
 * path.
 */
export function sourcesAndQuestions(
  words: string[],
  questions: "needed" | "optional" | "refused",
): { sources: Source[]; questions: string[]; notes: string[] } {
  const isUrl = (word: string): boolean => /^https?:\/\/\S+$/i.test(word);
  const isSource = (word: string, at: number): boolean => {
    if (at === 0 || word === "-" || isUrl(word)) return true;
    return exists(word) &&
      (at < words.length - 1 || questions === "refused" || questions === "optional" && /[./\\]/.test(word));
  };
  const count = [...words.map(isSource), false].indexOf(false);
  const rest = words.slice(count);
  const mistyped = rest.length > 1 && /^\S+(\.[a-z]{2,5}|\/)$/i.test(rest[0]);
  return {
    sources: [...words.slice(0, count), ...rest.filter(isUrl)].map((word) => sourceOf(word)),
    questions: rest.filter((word) => !isUrl(word)),
    notes: mistyped
      ? [`there is no file ${JSON.stringify(rest[0])}, so that word and those after it are questions`]
      : [],
  };
}

/** A URL as given, or with the scheme that a bare host implies. */
export function withScheme(word: string): string {
  return hasScheme(word) ? word : hostUrl(word) ?? word;
}

function hasScheme(word: string): boolean {
  return /^([a-z][a-z\d+.-]+:\/\/|(https?|file|data|javascript|mailto|about):)/i.test(word);
}

function hostUrl(word: string): string | undefined {
  const [, host, port, path] = HOST.exec(withoutPassword(word)) ?? [];
  if (!host) return undefined;
  const isName = /\.\p{L}+$/u.test(host);
  if (isName && !port && !path && !/^www\./i.test(host) && (!HOST_ENDING.test(host) || FILE_ENDING.test(host))) {
    return undefined;
  }
  return `${isLoopback(host.toLowerCase().replace(/^\[|\]$/g, "")) ? "http" : "https"}://${word}`;
}

function exists(path: string, folder = "."): boolean {
  try {
    return fileInfo(isAbsolute(path) ? path : join(folder, path), false) !== undefined;
  } catch {
    // A name that the system refuses, such as one that is too long, is no file.
    return false;
  }
}
