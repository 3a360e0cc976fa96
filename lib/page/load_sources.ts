import { resolve } from "node:path";
import { Failure } from "../io/failure.ts";
import { fileInfo } from "../io/files.ts";
import { webUrl, withoutPassword } from "../io/http.ts";
import type { Ask } from "../select/choice.ts";
import type { FetchOptions } from "../select/options.ts";
import type { ReadPage } from "../select/selection.ts";
import { PageLoader } from "./load.ts";
import type { Source } from "./source.ts";

export interface LoadOptions extends FetchOptions {
  /** The user typed the sources, so they may be private addresses. */
  typed?: boolean;
  /** The folders that a file may lie under; the working folder unless given. */
  folders?: string[];
}

/** What became of one source. */
export interface LoadedSource {
  /** As it was given, but for a URL's password. */
  name: string;
  /** The URL that was asked for. */
  url?: string;
  /** The page, or those of a folder's documents that may hold what is wanted. */
  pages: ReadPage[];
  /** For a folder. It lists its documents only under `outline`. */
  folder?: { documents: { name: string; title: string }[] };
  notes: string[];
  failure?: Failure;
}

/** Loads the sources side by side, and calls `use` while their connections are open. One that fails stops no other. */
export async function withSources<Result>(
  sources: Source[],
  asks: Ask[],
  options: LoadOptions,
  use: (loaded: LoadedSource[]) => Promise<Result>,
): Promise<Result> {
  const urls = sources.flatMap((source) => "url" in source ? source.url : []);
  const { headers = {}, typed, signal } = options;
  // A cookie or token is for one site, so it goes to the first URL's origin alone.
  const hasHeaders = Object.keys(headers).length > 0;
  const origins = urls.slice(0, 1).filter((url) => URL.canParse(url)).map((url) => new URL(url).origin);
  const loader = urls.length > 0
    ? new PageLoader({
      ...options,
      ownHeaders: hasHeaders ? { origins, headers } : undefined,
      typedUrls: typed ? urls : [],
    })
    : undefined;

  async function load(source: Source, name: string): Promise<Omit<LoadedSource, "name">> {
    if ("url" in source) {
      const page = await loader!.load(source.url, { signal });
      const fragment = [source.url, page.url].map((written) => written?.split("#")[1]).find(Boolean);
      const wentWithout = hasHeaders && !origins.includes(webUrl(source.url).origin);
      return {
        pages: [{ ...page, name, fragment }],
        notes: wentWithout ? ["it was fetched without your headers, which go to the first URL's origin alone"] : [],
      };
    }
    const path = "path" in source ? source.path : undefined;
    if (path !== undefined && isFolder(path, options.folders)) return await loadDocuments(path, asks, options);
    const page = await (await import("./load_local.ts")).loadLocal(path, options);
    return { pages: [{ ...page, name, isLocal: true }], notes: [] };
  }

  try {
    return await use(
      await Promise.all(sources.map(async (source) => {
        const named = {
          name: withoutPassword(source.given),
          url: "url" in source ? withoutPassword(source.url) : undefined,
        };
        return { ...named, ...await settled(() => load(source, named.name), signal) };
      })),
    );
  } finally {
    await loader?.close();
  }
}

/** Turns the Failure of a load into a value. */
export async function settled(
  load: () => Promise<Omit<LoadedSource, "name">>,
  signal?: AbortSignal,
): Promise<Omit<LoadedSource, "name">> {
  try {
    return await load();
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof Failure)) throw error;
    return { pages: [], notes: [], failure: error };
  }
}

async function loadDocuments(path: string, asks: Ask[], options: LoadOptions): Promise<Omit<LoadedSource, "name">> {
  const { listFolder, loadFolder } = await import("./folder/load_folder.ts");
  if (options.outline) {
    const { documents, notes } = await listFolder(path, options);
    return { pages: [], folder: { documents }, notes };
  }
  if (asks.length > 0 && options.judge !== "words" && options.judge !== "jev") {
    // The encoder loads on other threads while the folder is read. Ranking reports a failure.
    import("../rank/encoder.ts").then(({ loadEncoder }) => loadEncoder(options)).catch(() => {});
  }
  const want = options.find !== undefined
    ? { find: options.find }
    : asks.length > 0
    ? { asks }
    : { all: true as const };
  const { pages, notes } = await loadFolder(path, want, options);
  return { pages: pages.map((page) => ({ ...page, isLocal: true })), folder: { documents: [] }, notes };
}

function isFolder(path: string, folders: string[] = ["."]): boolean {
  try {
    return Boolean(fileInfo(resolve(folders[0], path))?.isDirectory);
  } catch {
    // Reading it as a file names the cause.
    return false;
  }
}
