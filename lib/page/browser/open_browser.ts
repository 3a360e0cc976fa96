import { Failure, messageOf } from "../../io/failure.ts";
import type { BrowserProcess } from "../../io/browser_process.ts";
import type { PageClient } from "../../io/page_client.ts";
import { DEFAULT_TIMEOUT_MS, withinTime } from "../../io/transport.ts";
import type { FetchedPage } from "./relay.ts";
import { type Rendered, renderPage } from "./render_page.ts";
import { type BrowserSession, joinBrowser } from "./shared_browser.ts";

export interface RenderOptions {
  /** Makes every request of the page. */
  client: PageClient;
  /** The response that `url` has just given, so that it is not asked for twice. */
  alreadyFetched?: FetchedPage;
  signal?: AbortSignal;
  /** For the whole render, the browser's start included. */
  timeoutMs?: number;
}

export interface Browser {
  /** The page once its scripts have run. Throws a Failure (NoBrowser, BrowserFailed, ...) or the signal's reason. */
  render(url: string, options: RenderOptions): Promise<Rendered>;
  /** Forgets the cookies. The last to close ends the browser and removes its profile. */
  close(): Promise<void>;
}

/**
 * A headless browser for one command or call, whose renders share their cookies. The first render starts it, unless
 * another call has one running. `start` replaces the browser that `findBrowser` gives.
 */
export function openBrowser(start?: () => BrowserProcess): Browser {
  let session: BrowserSession | undefined;
  let closed = false;

  async function render(url: string, options: RenderOptions, signal: AbortSignal): Promise<Rendered> {
    if (closed) throw new Failure("BrowserFailed", "The browser has been closed.");
    // The rest of the time is for reading the page.
    const readBy = Date.now() + (options.timeoutMs ?? DEFAULT_TIMEOUT_MS) * 0.8;
    const { running: { channel, ended }, context } = session ??= joinBrowser(start);
    const rendering = context.then((context) => renderPage(context, url, { ...options, signal, readBy }));
    try {
      return await Promise.race([rendering, ended.then((failure) => Promise.reject(failure))]);
    } catch (error) {
      if (error instanceof Failure) throw error;
      // The end of the browser's process says more than the broken connection that it causes.
      if (channel.isClosed) throw await ended;
      throw new Failure("BrowserFailed", `The browser could not render the page: ${messageOf(error)}`);
    }
  }

  return {
    async render(url, options): Promise<Rendered> {
      try {
        return await withinTime({ url, ...options }, (signal) => render(url, options, signal));
      } catch (error) {
        if (options.signal?.aborted || (error as Error).name !== "ReadTimeout") throw error;
        const seconds = (options.timeoutMs ?? DEFAULT_TIMEOUT_MS) / 1000;
        throw new Failure("ReadTimeout", `The browser did not finish within ${seconds} s.`);
      }
    },
    async close(): Promise<void> {
      if (closed) return;
      closed = true;
      await session?.leave();
    },
  };
}
