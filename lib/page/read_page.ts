import { type FailureName, usageError } from "../io/failure.ts";
import type { Ask } from "../select/choice.ts";
import { checkedAsks, type FetchOptions } from "../select/options.ts";
import { type PageResult, resultWith, type SourceResult } from "../select/result.ts";
import { select } from "../select/select.ts";
import type { ReadPage } from "../select/selection.ts";
import { withoutFragment } from "./load.ts";
import { type LoadedSource, type LoadOptions, withSources } from "./load_sources.ts";
import { PageFailure } from "./refusals.ts";
import type { Source } from "./source.ts";

const MOST_SOURCES = 32;
const LONGEST_TITLE = 200;
/** The flag that lifts each limit. */
const LIMIT_FLAGS: Partial<Record<FailureName, string>> = {
  TooLarge: "--max-bytes",
  ReadTimeout: "--timeout",
  TooManyRedirects: "--max-redirects",
};

/** Reads one source or several. One that cannot be read is a result; see `fetchRelevant` for what throws. */
export async function readPages(given: Source[], questions: string[], options: LoadOptions): Promise<PageResult> {
  const asks = checkedAsks(questions, options);
  const sources = [...new Map(given.map((source) => [source.given, source])).values()];
  if (sources.length === 0 || sources.length > MOST_SOURCES) {
    throw usageError(`Give from 1 to ${MOST_SOURCES} sources; a folder counts as one.`);
  }
  return await withSources(sources, asks, options, (loaded) => resultOf(loaded, asks, options));
}

/** Chooses from what was loaded. */
export async function resultOf(loaded: LoadedSource[], asks: Ask[], options: FetchOptions): Promise<PageResult> {
  const hasFolder = loaded.some(({ folder }) => folder);
  const isOne = loaded.length === 1 && !hasFolder;
  // A file may be named by itself and lie in a folder too.
  const pages = [...new Map(loaded.flatMap(({ pages }) => pages).map((page) => [page.name, page])).values()];
  const notesOn = (name: string, notes: string[]): string[] => notes.map((note) => isOne ? note : `${name}: ${note}`);
  const ownNotes = (page: ReadPage): string[] => notesOn(page.name, [...page.notes, ...page.document.notes]);
  const notes = loaded.flatMap(({ name, pages, folder, notes, failure }) => [
    ...failure && !isOne ? [`${name} was not read: ${errorOf(failure)}`] : [],
    ...notesOn(name, [...notes, ...detailsOf(failure).notes ?? []]),
    ...folder ? [] : pages.flatMap(ownNotes),
  ]);
  const documents = loaded.flatMap(({ folder }) => folder?.documents ?? []);
  const { printed = [], ...selection } = loaded.every(({ failure }) => failure)
    ? { status: "fetch_error" as const, explanation: "the page could not be fetched, or is not text", notes: [] }
    : await select({ pages, isOne, hasFolder, documents, notes }, asks, options);
  await Promise.all(pages.map(({ parsed }) => parsed.keep()));

  const kept = Map.groupBy(printed, ({ page }) => page.name);
  const quotedFromFolders = loaded.flatMap(({ folder, pages }) =>
    folder ? pages.filter(({ name }) => kept.has(name)) : []
  );
  const sources = [
    ...loaded.filter(({ folder }) => !folder),
    ...quotedFromFolders.map((page) => ({ name: page.name, pages: [page], notes: [] })),
  ].map((source) => sourceResult(source, kept.get(source.name)?.length ?? 0));
  const { title, final_url, saved, error } = sources[0] ?? {};
  return resultWith({
    ...selection,
    ...isOne ? { title, final_url, saved, error } : selection.status === "fetch_error" && { error },
    url: loaded.map(({ name }) => name).join(" "),
    rendered: pages.some(({ rendered }) => rendered),
    sources,
    notes: [...notes, ...quotedFromFolders.flatMap(ownNotes).slice(0, 5), ...selection.notes ?? []],
  });
}

function sourceResult({ name, url, pages: [page], failure }: LoadedSource, kept: number): SourceResult {
  const { url: reached, saved = "" } = page ?? detailsOf(failure);
  const wasRedirected = reached && url && withoutFragment(reached) !== withoutFragment(new URL(url).href);
  return {
    url: name,
    title: page?.document.title.slice(0, LONGEST_TITLE).toWellFormed() ?? "",
    final_url: wasRedirected ? reached : "",
    blocks_kept: kept,
    saved,
    error: failure ? errorOf(failure) : "",
  };
}

function errorOf({ name, message }: NonNullable<LoadedSource["failure"]>): string {
  return `${name}: ${message}${LIMIT_FLAGS[name] ? ` ${LIMIT_FLAGS[name]} raises the limit.` : ""}`;
}

function detailsOf(failure: unknown): PageFailure["details"] {
  return failure instanceof PageFailure ? failure.details : {};
}
