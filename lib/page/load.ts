import { Cookies } from "../io/cookies.ts";
import { Failure, messageOf } from "../io/failure.ts";
import { escapeHeaderBytes, webUrl } from "../io/http.ts";
import { DEFAULT_MAX_REDIRECTS, openPageClient, type PageClient, type PageClientOptions } from "../io/page_client.ts";
import { DEFAULT_TIMEOUT_MS } from "../io/transport.ts";
import type { LoadedPage } from "../select/loaded_page.ts";
import { type Download, download, type DownloadOptions, timeLeft } from "./download.ts";
import { isPdf } from "../formats/formats.ts";
import { readDocument } from "../formats/read.ts";
import { refreshAddress } from "../formats/refresh.ts";
import { allowsStoring, openPageCache, type PageCache } from "./page_cache.ts";
import { charactersIn, ParsedPage } from "../select/parsed_page.ts";
import { PageFailure, statusFailure, wallFailure } from "./refusals.ts";
import { isThin, Renderer } from "./renderer.ts";

/** A page's Markdown form is optional, so it gets little time. */
const MARKDOWN_TIMEOUT_MS = 5000;

export interface LoaderOptions extends PageClientOptions {
  /** False to neither read nor write any cache. */
  cache?: boolean;
  /** False to never start a browser. */
  render?: boolean;
  /** False to save no PDF or other binary file. */
  save?: boolean;
  /** False to make no request for a page's Markdown form. */
  alternates?: boolean;
}

/** What the requests for one page share. */
interface Loading {
  /** The URL as it was given. */
  url: string;
  client: PageClient;
  /** The options of the next request, with the time that is left. */
  next(): DownloadOptions;
}

/** Turns URLs into documents for one command, sharing connections, the browser and its cookies. It must be closed. */
export class PageLoader {
  #client: PageClient;
  #options: LoaderOptions;
  #cache: PageCache;
  #renderer: Renderer;
  /** Cache writes, which wait until the answer is ready. */
  #toKeep: { keep(): Promise<void> }[] = [];

  constructor(options: LoaderOptions = {}) {
    this.#options = options;
    this.#client = openPageClient(options);
    this.#cache = openPageCache(options.cache ?? true);
    this.#renderer = new Renderer(this.#cache);
  }

  /** A cached GET of something that is not read as a page, such as robots.txt. Any status is returned. */
  async download(url: string, options: DownloadOptions = {}): Promise<Download> {
    const response = await download(this.#client.forPage(url), this.#cache, url, options);
    this.#toKeep.push(response);
    return response;
  }

  /** The page at a URL, all within one time limit. Throws a Failure that says why there is none, or the signal's reason. */
  async load(url: string, options: DownloadOptions = {}): Promise<LoadedPage> {
    const timeoutMs = options.timeoutMs ?? this.#options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    const [client, next] = [this.#client.forPage(url), timeLeft({ ...options, timeoutMs, cookies: new Cookies() })];
    const loading = { url, client, next };

    let [response, page] = await this.#readRawForm(loading) ?? await this.#read(url, loading);
    const responses = [response];
    while (true) {
      const target = refreshTarget(response, page);
      if (!target || responses.some((seen) => withoutFragment(seen.url) === withoutFragment(target))) break;
      if (responses.length > (this.#options.maxRedirects ?? DEFAULT_MAX_REDIRECTS)) {
        throw new Failure("TooManyRedirects", "The page kept refreshing to other pages, past the limit on redirects.");
      }
      [response, page] = await this.#read(target, loading);
      page.url += new URL(target).hash;
      responses.push(response);
    }
    page = await this.#readMarkdownForm(page, loading) ?? page;
    page = await this.#renderer.improve(page, response, {
      ...next(),
      client,
      allowed: this.#options.render ?? true,
      fragment: webUrl(url).hash,
    });
    if (page.document.wall) throw wallFailure(page.document.wall, page.url, page.notes);
    this.#toKeep.push(...responses, page.parsed);
    return page;
  }

  async close(): Promise<void> {
    await this.#renderer.close();
    this.#client.close();
    for (const item of this.#toKeep.splice(0)) await item.keep();
  }

  async #read(url: string, { url: givenUrl, client, next }: Loading): Promise<[Download, LoadedPage]> {
    const options = next();
    const response = await download(client, this.#cache, url, options);
    const { body, headers, status, isPrivate } = response;
    const contentType = isPdf(body) ? "application/pdf" : headers.get("content-type") ?? undefined;
    const reading = { contentType, baseUrl: response.url, signal: options.signal, maxBytes: this.#options.maxBytes };
    if (status < 200 || status > 299) {
      const mayBeChallenge = [403, 429, 503].includes(status);
      throw statusFailure(
        response,
        mayBeChallenge ? (await readDocument(body, reading).catch(() => undefined))?.wall : undefined,
      );
    }
    const mayCache = this.#options.cache !== false && allowsStoring(headers) &&
      ![url, response.url].some(client.isPersonal);
    const notes = response.note ? [response.note] : [];
    try {
      const parsed = await ParsedPage.of(body, reading, mayCache);
      // A private PDF is left on disk only if that is the one way to read it, as with a scan.
      const isSaved = isPdf(body) && ((mayCache && !isPrivate) || parsed.document.blocks.length === 0);
      const { saved, problem } = isSaved ? await this.#save(givenUrl, response) : {};
      if (problem) notes.push(problem);
      return [response, {
        parsed,
        document: parsed.document,
        url: response.url,
        isPrivate,
        mayCache,
        rendered: false,
        saved,
        notes,
      }];
    } catch (error) {
      if (!(error instanceof Failure) || error.name !== "UnsupportedContent") throw error;
      const { saved, problem } = await this.#save(givenUrl, response);
      const message = problem ? `${error.message.replace(/\.$/, "")}; ${problem}` : error.message;
      throw new PageFailure(error.name, message, { url: response.url, saved, notes });
    }
  }

  async #save(givenUrl: string, response: Download): Promise<{ saved?: string; problem?: string }> {
    if (this.#options.save === false) return {};
    try {
      return { saved: await (await import("./save_binary.ts")).saveBinary(givenUrl, response) };
    } catch (error) {
      return { problem: `could not save it: ${messageOf(error)}` };
    }
  }

  /** A GitHub file page shows its file only in part, and by script. A private file has no public raw form. */
  async #readRawForm(loading: Loading): Promise<[Download, LoadedPage] | undefined> {
    const { origin, pathname, protocol } = webUrl(loading.url);
    const [, repository, file] = /^(\/[^/]+\/[^/]+)\/blob(\/[^/]+\/.+)$/.exec(pathname) ?? [];
    if (!file || !/^https?:\/\/(www\.)?github\.com$/.test(origin)) return undefined;
    const raw = loading.client.isPersonal(loading.url)
      ? `${origin}${repository}/raw${file}`
      : `${protocol}//raw.githubusercontent.com${repository}${file}`;
    return await this.#read(raw, loading).catch((error) => {
      if (!(error instanceof Failure) || error.name === "UnsupportedContent" || error.name === "TooLarge") throw error;
      return undefined;
    });
  }

  /** The page's own Markdown form, if it holds as much as the HTML and no fragment needs the HTML's anchors. */
  async #readMarkdownForm(page: LoadedPage, loading: Loading): Promise<LoadedPage | undefined> {
    const { markdownUrl, blocks } = page.document;
    if (!markdownUrl || this.#options.alternates === false || webUrl(loading.url).hash) return undefined;
    if (new URL(markdownUrl).origin !== new URL(page.url!).origin) return undefined;
    try {
      const [response, markdown] = await this.#read(markdownUrl, {
        ...loading,
        next: () => ({ ...loading.next(), timeoutMs: Math.min(MARKDOWN_TIMEOUT_MS, loading.next().timeoutMs!) }),
      });
      const main = charactersIn({ ...page.document, blocks: blocks.filter((block) => !block.peripheral) });
      if (markdown.document.format === "html" || charactersIn(markdown.document) < 0.7 * main) return undefined;
      this.#toKeep.push(response, page.parsed);
      return markdown;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return undefined;
    }
  }
}

export function withoutFragment(url: string): string {
  return url.split("#")[0];
}

/** Where a page with next to no text of its own sends its reader, by a `Refresh` header or a meta tag. */
export function refreshTarget(
  { url, headers }: Download,
  { document }: Pick<LoadedPage, "document">,
): string | undefined {
  const address = refreshAddress(escapeHeaderBytes(headers.get("refresh") ?? ""));
  const target = address && URL.canParse(address, url) ? new URL(address, url).href : document.refresh;
  return target?.startsWith("http") && isThin(document) ? target : undefined;
}
