import { Failure } from "../io/failure.ts";
import { webUrl } from "../io/http.ts";
import type { LoadedPage } from "../select/loaded_page.ts";
import { PageLoader, withoutFragment } from "./load.ts";
import { checkRequest, type FetchOptions } from "../select/options.ts";
import { PageFailure } from "./refusals.ts";
import { type PageResult, resultWith } from "../select/result.ts";
import { select } from "../select/select.ts";
import type { Source } from "./source.ts";

export interface ReadPageOptions extends FetchOptions {
  /** The user typed the source, so it may be a private address. */
  typed?: boolean;
  /** The folders that a file may lie under; the working folder unless given. */
  folders?: string[];
}

/** The flag that lifts each limit. */
const LIMIT_FLAGS: Record<string, string> = {
  TooLarge: "--max-bytes",
  ReadTimeout: "--timeout",
  TooManyRedirects: "--max-redirects",
};

/** Reads a source, which was written as `given`. A page that cannot be read is a result; see `fetchRelevant` for what throws. */
export async function readPage(
  given: string,
  source: Source,
  questions: string[],
  options: ReadPageOptions,
): Promise<PageResult> {
  let loader: PageLoader | undefined;
  async function load(): Promise<LoadedPage> {
    if (!("url" in source)) {
      return (await import("./load_local.ts")).loadLocal("file" in source ? source.file : undefined, options);
    }
    const { headers = {}, typed } = options;
    const ownHeaders = Object.keys(headers).length > 0 ? { origins: [webUrl(source.url).origin], headers } : undefined;
    loader = new PageLoader({ ...options, ownHeaders, typedUrls: typed ? [source.url] : [] });
    return loader.load(source.url, { signal: options.signal });
  }
  try {
    return await answerFrom(load, given, "url" in source ? source.url : undefined, questions, options);
  } finally {
    await loader?.close();
  }
}

/** Loads a page and chooses from it. */
export async function answerFrom(
  load: () => Promise<LoadedPage>,
  given: string,
  url: string | undefined,
  questions: string[],
  options: FetchOptions,
): Promise<PageResult> {
  checkRequest(questions, options);
  options.signal?.throwIfAborted();
  const redirected = (to?: string): string | undefined =>
    to && url && withoutFragment(to) !== withoutFragment(webUrl(url).href) ? to : undefined;
  let page: LoadedPage;
  try {
    page = await load();
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!(error instanceof Failure)) throw error;
    const { url: reached, saved, notes } = error instanceof PageFailure ? error.details : {} as PageFailure["details"];
    const advice = error.name in LIMIT_FLAGS ? ` ${LIMIT_FLAGS[error.name]} raises the limit.` : "";
    const explanation = "the page could not be fetched, or is not text";
    const cause = `${error.name}: ${error.message}${advice}`;
    return resultWith({
      status: "fetch_error",
      explanation,
      url: given,
      error: cause,
      saved,
      final_url: redirected(reached),
      notes,
    });
  }
  const fragment = [url, page.url].map((written) => written?.split("#")[1]).find(Boolean);
  const asks = questions.map((question) => ({ question, expect: [] }));
  const { printed: _, ...selection } = await select([{ ...page, name: given, fragment }], asks, options);
  await page.parsed.keep();
  return resultWith({
    ...selection,
    url: given,
    rendered: page.rendered,
    saved: page.saved,
    final_url: redirected(page.url),
    title: page.document.title,
    notes: [...page.notes, ...page.document.notes, ...selection.notes ?? []],
  });
}
