import { readText } from "../../formats/read.ts";
import { Failure } from "../../io/failure.ts";
import type { LoadedPage } from "../../select/loaded_page.ts";
import { type Page, type PagePassage, pagePassages } from "../../select/page_passages.ts";
import { PASSAGE_SIZES } from "../../select/passages.ts";
import type { FoundPage } from "../score_results.ts";
import type { Settings } from "../settings.ts";
import type { PageText } from "../types.ts";

/** About what the headers and closing lines of the shortest output take. */
const FRAME_CHARS = 800;
const SHORTEST_CHUNK = 160;

/** A page, or why it could not be read. */
export type Loaded = PageContent | Failure;
export type PageContent = Pick<LoadedPage, "document" | "url" | "isPrivate" | "mayCache" | "notes">;

/** One result's text on its way to the output. */
export interface ResultPage extends Page {
  result: FoundPage;
  /** What the output says about it, apart from what depends on the budget. */
  facts: Pick<PageText, "scrapeError" | "pdf" | "chunksUnjudged" | "filterError" | "notes">;
  /** Its passages, and the size that they were last cut to. */
  passages: PagePassage[];
  longestChunk?: number;
  /** Says so if `maxChars` left some of its text unread. */
  cutNote?: string;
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
  const page = scrapeError === undefined ? loaded as PageContent | undefined : undefined;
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

/** Cuts pages into passages, as far as `maxChars` goes. `chunkChars` and a small budget override the usual sizes. */
export function cutPages(pages: ResultPage[], settings: Settings, usual = PASSAGE_SIZES): PagePassage[] {
  const { chunkChars, maxChars = Infinity, maxOutput } = settings;
  // Code and rows may be twice as long as prose.
  const fitting = Math.max(SHORTEST_CHUNK, Math.floor(((maxOutput || Infinity) - FRAME_CHARS) / 2));
  const sized = (size: number): number => Math.min(chunkChars ?? size, maxChars, fitting);
  const sizes = { short: sized(usual.short), joined: sized(usual.joined), long: sized(usual.long) };
  return pages.flatMap((page) => {
    if (page.longestChunk === sizes.long) return page.passages;
    page.longestChunk = sizes.long;
    const all = pagePassages(page, sizes);
    let length = 0;
    page.passages = all.filter(({ text }, at) => (length += text.length) <= maxChars || at === 0);
    const isCut = page.passages.length < all.length;
    page.cutNote = isCut ? `Only the start of the page's ${length} characters was read (--max-chars).` : undefined;
    return page.passages;
  });
}

export function lengthOf(passages: PagePassage[]): number {
  return passages.reduce((sum, { text }) => sum + text.length, 0);
}

function problemWith(loaded: Loaded): string | undefined {
  if (loaded instanceof Failure) return causeOf(loaded);
  return loaded.document.blocks.length === 0 ? ["The page has no text.", ...loaded.notes].join(" ") : undefined;
}
