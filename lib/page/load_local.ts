import { Failure, messageOf } from "../io/failure.ts";
import { fileInfo, readBytes } from "../io/files.ts";
import { withoutPassword } from "../io/http.ts";
import { tooLarge } from "../io/read_limited.ts";
import { readablePath } from "../io/readable.ts";
import { readStdin } from "../io/terminal.ts";
import { DEFAULT_MAX_BYTES } from "../io/transport.ts";
import type { LoadedPage } from "../select/loaded_page.ts";
import { ParsedPage } from "../select/parsed_page.ts";
import { isPdf } from "../formats/formats.ts";
import { wallFailure } from "./refusals.ts";

export interface LocalOptions {
  baseUrl?: string;
  maxBytes?: number;
  cache?: boolean;
  /** The folders that a file may lie under; the working folder unless given. */
  folders?: string[];
  signal?: AbortSignal;
}

/** A page from a file, or from stdin if there is no `file`. */
export async function loadLocal(file: string | undefined, options: LocalOptions): Promise<LoadedPage> {
  const { signal, maxBytes = DEFAULT_MAX_BYTES } = options;
  const baseUrl = options.baseUrl && withoutPassword(options.baseUrl);
  // Secret files are piped in, so nothing of stdin is kept.
  const mayCache = options.cache !== false && file !== undefined;
  const bytes = file === undefined ? await readStdin(maxBytes) : readFile(file, maxBytes, options.folders);
  const contentType = isPdf(bytes) ? "application/pdf" : undefined;
  return localPage(
    await ParsedPage.of(bytes, { contentType, name: file, baseUrl, signal, maxBytes }, mayCache),
    mayCache,
  );
}

/** A page that came from no server, and so is private and cannot be rendered or followed. */
export function localPage(parsed: ParsedPage, mayCache: boolean): LoadedPage {
  const { document } = parsed;
  if (document.wall) throw wallFailure(document.wall, undefined);
  const notes: string[] = [];
  if (document.refresh) notes.push(`the page leads on to ${document.refresh}`);
  if (document.hollow) notes.push("scripts may add to this page, but only a page read by its URL is rendered");
  return { parsed, document, isPrivate: true, mayCache, rendered: false, notes };
}

function readFile(file: string, maxBytes: number, folders?: string[]): Uint8Array {
  const name = JSON.stringify(file);
  try {
    const path = readablePath(file, "if it is meant to be read, pipe it in: jevfetch - QUESTION < FILE", folders);
    const info = fileInfo(path)!;
    if (!info.isFile) throw new Failure("RefusedFile", `${name} is not a regular file.`);
    if (info.size > maxBytes) throw tooLarge(name, maxBytes);
    return readBytes(path);
  } catch (error) {
    throw error instanceof Failure
      ? error
      : new Failure("UnreadableFile", `Could not read ${name}: ${messageOf(error)}`);
  }
}
