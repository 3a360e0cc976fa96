import { Failure } from "../../io/failure.ts";
import type { Document } from "../../formats/document.ts";
import { readText } from "../../formats/read.ts";
import type { LoadedPage } from "../../select/loaded_page.ts";
import type { Judges } from "../judges.ts";
import type { FoundPage } from "../score_results.ts";
import type { Settings } from "../settings.ts";
import { chunkPage } from "./chunks.ts";
import type { Source } from "./source.ts";

const JEV_CHUNK_CHARS = 2000;
/** A small budget still has room for several chunks. */
const FEWEST_CHUNKS_IN_BUDGET = 6;
const SHORTEST_CHUNK = 200;

/** A page, or why it could not be read. */
export type Loaded = Page | Failure;
export type Page = Pick<LoadedPage, "document" | "url" | "isPrivate" | "mayCache" | "notes">;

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

/** Cuts a result's page into chunks. The provider's excerpt stands in for a page that failed or was not asked for. */
export async function readSource(
  result: FoundPage,
  loaded: Loaded | undefined,
  judges: Judges,
  settings: Settings,
): Promise<Source> {
  const scrapeError = loaded && problemWith(loaded);
  const page = scrapeError === undefined ? loaded as Page | undefined : undefined;
  const whole = page?.document ?? await excerptOf(result, loaded !== undefined);
  const pdf = whole.format === "pdf" || undefined;
  const filtered = Boolean(settings.filterChunks || (pdf && settings.filter));
  const isPrivate = page?.isPrivate ?? result.isPrivate;
  const roomy = Math.max(SHORTEST_CHUNK, Math.floor((settings.maxOutput || Infinity) / FEWEST_CHUNKS_IN_BUDGET));
  const forJev = filtered && judges.jev && (!isPrivate || judges.jevTakesPrivate);
  const { document, chunks, notes } = chunkPage(whole, {
    chunkChars: settings.chunkChars ?? (forJev ? Math.min(JEV_CHUNK_CHARS, roomy) : undefined),
    maxChars: settings.maxChars,
    question: judges.question,
  });
  result.page = {
    content: "",
    scrapeError,
    pdf,
    chunksTotal: chunks.length,
    chunksKept: 0,
    chunksUnjudged: 0,
    charsTrimmed: 0,
    notes: [...page?.notes ?? [], ...whole.notes, ...notes],
  };
  return {
    result,
    page: result.page,
    document,
    chunks: chunks.map((chunk) => ({ ...chunk, place: 0 })),
    filtered,
    isPrivate,
    mayCache: page?.mayCache ?? true,
  };
}

function problemWith(loaded: Loaded): string | undefined {
  if (loaded instanceof Failure) return causeOf(loaded);
  const { format, blocks } = loaded.document;
  if (format === "json") return "page is JSON, not prose";
  return blocks.length === 0 ? ["The page has no text.", ...loaded.notes].join(" ") : undefined;
}

function excerptOf({ excerpt, snippet, url }: FoundPage, orSnippet: boolean): Promise<Document> {
  return readText(excerpt || (orSnippet ? snippet : ""), { contentType: "text/markdown", name: "", baseUrl: url });
}
