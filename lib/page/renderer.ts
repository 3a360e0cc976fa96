import { Failure } from "../io/failure.ts";
import type { PageResponse } from "../io/page_client.ts";
import { estimateTokens } from "../text/tokens.ts";
import type { Browser, RenderOptions } from "./browser/open_browser.ts";
import type { Document } from "../formats/document.ts";
import type { Download } from "./download.ts";
import { readText } from "../formats/read.ts";
import type { LoadedPage } from "../select/loaded_page.ts";
import { FRESH_MS, type PageCache } from "./page_cache.ts";
import { charactersIn, ParsedPage } from "../select/parsed_page.ts";

const THIN_TOKENS = 200;

/** Whether a page has so little main text that the rest may come by script or from elsewhere. */
export function isThin({ blocks }: Document): boolean {
  let tokens = 0;
  return blocks.every((block) => block.peripheral || (tokens += estimateTokens(block.text)) < THIN_TOKENS);
}

/** Decides when a page needs a browser, and whether the rendered page is better. */
export class Renderer {
  #browser: Promise<Browser> | undefined;

  constructor(private cache: PageCache) {}

  /** The page as its scripts leave it, if that holds more. A missing or failed browser is a note. */
  async improve(
    page: LoadedPage,
    response: Download,
    { allowed, fragment, ...options }: RenderOptions & { allowed: boolean; fragment: string },
  ): Promise<LoadedPage> {
    const { document } = page;
    // To a script, a fragment such as `#/guide` names another page.
    const route = /^#[/!]/.test(fragment) ? fragment : "";
    if (!document.scripted || !(route || document.hollow || document.wall || isThin(document))) return page;
    const noting = (cause: string): LoadedPage => ({
      ...page,
      notes: [...page.notes, `scripts may add to this page, but ${cause}`],
    });
    if (!allowed) return noting("rendering is turned off");
    const key = `rendered ${response.url}${route}`;
    try {
      const stored = response.from === "network" ? undefined : await this.cache.read(key);
      const isUsable = stored && (stored.ageMs < FRESH_MS || response.from === "stale");
      const seen = isUsable ? { ...stored.response, unfinished: false } : await this.#render(response, route, options);
      const rendered = await readText(new TextDecoder().decode(seen.body), {
        contentType: "text/html",
        baseUrl: seen.url,
      });
      if (!isUsable && page.mayCache && !rendered.wall && !seen.unfinished && seen.status < 400) {
        await this.cache.write(key, seen);
      }
      const isBetter = document.wall || route
        ? rendered.blocks.length > 0 || rendered.wall
        : charactersIn(rendered) > charactersIn(document);
      if (seen.status >= 400) return noting(`they led to a page with the status ${seen.status}`);
      if (seen.unfinished) page = noting("it was still loading when the time ran out");
      if (!isBetter) return page;
      const isPrivate = page.isPrivate || seen.isPrivate;
      return {
        ...page,
        parsed: new ParsedPage(rendered),
        document: rendered,
        url: seen.url,
        isPrivate,
        rendered: true,
      };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return noting(`it was not rendered: ${error.message}`);
    }
  }

  async close(): Promise<void> {
    await (await this.#browser)?.close();
  }

  async #render(
    response: Download,
    route: string,
    options: RenderOptions,
  ): Promise<PageResponse & { unfinished: boolean }> {
    this.#browser ??= import("./browser/open_browser.ts").then(({ openBrowser }) => openBrowser());
    const alreadyFetched = response.from === "network" ? response : undefined;
    const { html, ...seen } = await (await this.#browser).render(response.url + route, { ...options, alreadyFetched });
    return { ...seen, headers: new Headers(), body: new TextEncoder().encode(html) };
  }
}
