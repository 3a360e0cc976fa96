import { readText } from "../../formats/read.ts";
import { Failure } from "../../io/failure.ts";
import type { LoadedPage } from "../../select/loaded_page.ts";
import { type Page, type PagePassage, pagePassages } from "../../select/page_passages.ts";
import type { PassageSizes } from "../../select/passages.ts";
import type { FoundPage } from "../score_results.ts";
import type { Settings } from "../settings.ts";
import type { PageText } from "../types.ts";

/** A page, or why it could not be read. */
export type Loaded = ReadPage | Failure;
export type ReadPage = Pick<LoadedPage, "document" | "url" | "isPrivate" | "mayCache" | "notes">;

/** One result's text on its way to the output. */
export interface ResultPage extends Page {
  result: FoundPage;
  /** What the output says about it, apart from what depends on the budget. */
  facts: Pick<PageText, "scrapeError" | "pdf" | "chunksUnjudged" | "filterError" | "notes">;
  /** Its passages, as they were last cut. */
  passages: PagePassage[];
  /** How long its text is, if `maxChars` left some of it unread. */
  fullLength?: number;
}

/** Turns the Failure of a load into a value. An abort is thrown, whatever its reason. */
export async function settled<T>(loading: Promise<T>, signal?: AbortSignal): Promise<T | Failure> {
  try {
    return await loading;
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof Failure) return error;
    throw error;
  }
}

/** Why a page was not read. The reader's advice names a flag that only a read of one page takes. */
export function causeOf({ message }: Failure): string {
  return message.replace(" --header ", " `jevfetch URL --header` ");
}

/** A result with its page. The provider's excerpt stands in for a page that failed or was not asked for. */
export async function resultPage(
  result: FoundPage,
  loaded: Loaded | undefined,
  { cache }: Settings,
): Promise<ResultPage> {
  const scrapeError = loaded && problemWith(loaded);
  const page = scrapeError === undefined ? loaded as ReadPage | undefined : undefined;
  const excerpt = result.excerpt || (loaded ? result.snippet : "");
  const document = page?.document ?? await readText(excerpt, { contentType: "text/markdown", baseUrl: result.url });
  const notes = [...page?.notes ?? [], ...document.notes];
  return {
    name: result.url,
    document,
    isPrivate: page?.isPrivate ?? result.isPrivate,
    mayCache: cache !== false && page?.mayCache !== false,
    result,
    facts: { scrapeError, pdf: document.format === "pdf" || undefined, chunksUnjudged: 0, notes },
    passages: [],
  };
}

/** Cuts pages into passages of the given sizes, unless `chunkChars` names one, as far as `maxChars` goes. */
export function cutPages(pages: ResultPage[], settings: Settings, usual?: PassageSizes): PagePassage[] {
  const { chunkChars, maxChars = Infinity } = settings;
  const size = Math.min(chunkChars ?? Infinity, maxChars);
  const sizes = chunkChars || size < (usual?.long ?? 1000) ? { short: size, joined: size, long: size } : usual;
  return pages.flatMap((page) => {
    const all = pagePassages(page, sizes);
    let length = 0;
    page.passages = all.filter(({ text }, at) => (length += text.length) <= maxChars || at === 0);
    page.fullLength = page.passages.length < all.length ? length : undefined;
    return page.passages;
  });
}

function problemWith(loaded: Loaded): string | undefined {
  if (loaded instanceof Failure) return causeOf(loaded);
  return loaded.document.blocks.length === 0 ? ["The page has no text.", ...loaded.notes].join(" ") : undefined;
}
