import { Failure, messageOf } from "../io/failure.ts";
import { webUrl } from "../io/http.ts";
import { DEFAULT_MAX_REDIRECTS, openPageClient, type PageClient, type PageClientOptions } from "../io/page_client.ts";
import { DEFAULT_TIMEOUT_MS } from "../io/transport.ts";
import type { LoadedPage } from "../select/loaded_page.ts";
import { type Download, download, type DownloadOptions } from "./download.ts";
import { isPdf, readDocument } from "../formats/read.ts";
import { allowsStoring, openPageCache, type PageCache } from "./page_cache.ts";
import { charactersIn, ParsedPage } from "../select/parsed_page.ts";
import { PageFailure, statusFailure, wallFailure } from "./refusals.ts";
import { isThin, Renderer } from "./renderer.ts";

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

/** Turns URLs into documents for one command, sharing connections, the browser and its cookies. It must be closed. */
export class PageLoader {
  readonly client: PageClient;
  #options: LoaderOptions;
  #cache: PageCache;
  #renderer: Renderer;
  /** Cache writes, which wait until the answer is ready. */
  #toKeep: { keep(): Promise<void> }[] = [];

  constructor(options: LoaderOptions = {}) {
    this.#options = options;
    this.client = openPageClient(options);
    this.#cache = openPageCache(options.cache ?? true);
    this.#renderer = new Renderer(this.client, this.#cache);
  }

  /** A cached GET of something that is not read as a page, such as robots.txt. Any status is returned. */
  async download(url: string, options: DownloadOptions = {}): Promise<Download> {
    const response = await download(this.client, this.#cache, url, options);
    this.#toKeep.push(response);
    return response;
  }

  /** The page at a URL, all within one time limit. Throws a Failure that says why there is none, or the signal's reason. */
  async load(url: string, options: DownloadOptions = {}): Promise<LoadedPage> {
    const limit = options.timeoutMs ?? this.#options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    const deadline = performance.now() + limit;
    const left = (): DownloadOptions => ({
      ...options,
      timeoutMs: Math.max(100, Math.ceil((deadline - performance.now()) / 100) * 100),
    });

    let [response, page] = await this.#readRawForm(url, left()) ?? await this.#read(url, url, left());
    const responses = [response];
    while (page.document.refresh && isThin(page.document)) {
      const target = page.document.refresh;
      if (responses.some((seen) => withoutFragment(seen.url) === withoutFragment(target))) break;
      if (responses.length > (this.#options.maxRedirects ?? DEFAULT_MAX_REDIRECTS)) {
        throw new Failure("TooManyRedirects", "The page kept refreshing to other pages, past the limit on redirects.");
      }
      [response, page] = await this.#read(target, url, left());
      page.url += new URL(target).hash;
      responses.push(response);
    }
    page = await this.#readMarkdownForm(page, url, left()) ?? page;
    page = await this.#renderer.improve(page, response, {
      ...left(),
      allowed: this.#options.render ?? true,
      fragment: webUrl(url).hash,
    });
    if (page.document.wall) throw wallFailure(page.document.wall, page.url, page.notes);
    this.#toKeep.push(...responses, page.parsed);
    return page;
  }

  async close(): Promise<void> {
    await this.#renderer.close();
    this.client.close();
    for (const item of this.#toKeep.splice(0)) await item.keep();
  }

  async #read(url: string, givenUrl: string, options: DownloadOptions): Promise<[Download, LoadedPage]> {
    const response = await download(this.client, this.#cache, url, options);
    const { body, headers, status, isPrivate } = response;
    const contentType = isPdf(body) ? "application/pdf" : headers.get("content-type") ?? undefined;
    const reading = { contentType, baseUrl: withoutPassword(response.url), signal: options.signal };
    if (status < 200 || status > 299) {
      const mayBeChallenge = [403, 429, 503].includes(status);
      throw statusFailure(
        response,
        mayBeChallenge ? (await readDocument(body, reading).catch(() => undefined))?.wall : undefined,
      );
    }
    const mayCache = this.#options.cache !== false && allowsStoring(headers) &&
      ![url, response.url].some(this.client.isPersonal);
    const notes = response.note ? [response.note] : [];
    try {
      const parsed = await ParsedPage.of(body, reading, mayCache);
      const { saved, problem } = isPdf(body) ? await this.#save(givenUrl, response) : {};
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
  async #readRawForm(url: string, options: DownloadOptions): Promise<[Download, LoadedPage] | undefined> {
    const { origin, pathname, protocol } = webUrl(url);
    const [, repository, file] = /^(\/[^/]+\/[^/]+)\/blob(\/[^/]+\/.+)$/.exec(pathname) ?? [];
    if (!file || !/^https?:\/\/(www\.)?github\.com$/.test(origin)) return undefined;
    const raw = this.client.isPersonal(url)
      ? `${origin}${repository}/raw${file}`
      : `${protocol}//raw.githubusercontent.com${repository}${file}`;
    return await this.#read(raw, url, options).catch((error) => {
      if (!(error instanceof Failure) || error.name === "UnsupportedContent" || error.name === "TooLarge") throw error;
      return undefined;
    });
  }

  /** The page's own Markdown form, if it holds as much as the HTML and no fragment needs the HTML's anchors. */
  async #readMarkdownForm(page: LoadedPage, url: string, options: DownloadOptions): Promise<LoadedPage | undefined> {
    const { markdownUrl, blocks } = page.document;
    if (!markdownUrl || this.#options.alternates === false || webUrl(url).hash) return undefined;
    if (new URL(markdownUrl).origin !== new URL(page.url!).origin) return undefined;
    try {
      const [response, markdown] = await this.#read(markdownUrl, url, {
        ...options,
        timeoutMs: Math.min(5000, options.timeoutMs!),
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

/** Relative links would otherwise repeat it. */
function withoutPassword(url: string): string {
  return Object.assign(new URL(url), { username: "", password: "" }).href;
}
