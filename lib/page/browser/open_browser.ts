import type { BrowserContext } from "puppeteer-core";
import { findBrowser, missingBrowser } from "../../io/browser_find.ts";
import { type BrowserProcess, startBrowser } from "../../io/browser_process.ts";
import { Failure, messageOf } from "../../io/failure.ts";
import type { PageClient } from "../../io/page_client.ts";
import { DEFAULT_TIMEOUT_MS, type HttpResponse, withinTime } from "../../io/transport.ts";
import { type Rendered, renderPage } from "./render_page.ts";

export type { Rendered };

export interface RenderOptions {
  /** The response that `url` has just given, so that it is not asked for twice. */
  alreadyFetched?: Pick<HttpResponse, "status" | "headers" | "body">;
  signal?: AbortSignal;
  /** For the whole render, the browser's start included. */
  timeoutMs?: number;
}

export interface Browser {
  /** The page once its scripts have run. Throws a Failure (NoBrowser, BrowserFailed, ...) or the signal's reason. */
  render(url: string, options?: RenderOptions): Promise<Rendered>;
  /** Ends the browser, if one was started, and removes its profile. */
  close(): Promise<void>;
}

export interface BrowserOptions {
  /** Starts the browser's process. By default, the browser that `findBrowser` gives. */
  start?: () => BrowserProcess;
}

/**
 * A headless browser for one command, started by the first render and shared, with its cookies, by the rest. All that
 * it loads goes through `client`.
 */
export function openBrowser(client: PageClient, { start = startFound }: BrowserOptions = {}): Browser {
  let running: BrowserProcess | undefined;
  let connection: Promise<BrowserContext> | undefined;
  let closed = false;

  async function render(url: string, options: RenderOptions, signal: AbortSignal): Promise<Rendered> {
    if (closed) throw new Failure("BrowserFailed", "The browser has been closed.");
    // The rest of the time is for reading the page.
    const readBy = Date.now() + (options.timeoutMs ?? DEFAULT_TIMEOUT_MS) * 0.8;
    const { channel, ended } = running ??= start();
    // Puppeteer loads while the browser starts.
    connection ??= import("./connect.ts").then(({ connect }) => connect(channel));
    const rendering = connection.then((context) => renderPage(context, client, url, { ...options, signal, readBy }));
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
    async render(url, options = {}): Promise<Rendered> {
      try {
        return await withinTime({ url, ...options }, (signal) => render(url, options, signal));
      } catch (error) {
        if (options.signal?.aborted || (error as Error).name !== "ReadTimeout") throw error;
        const seconds = (options.timeoutMs ?? DEFAULT_TIMEOUT_MS) / 1000;
        throw new Failure("ReadTimeout", `The browser did not finish within ${seconds} s.`);
      }
    },
    async close(): Promise<void> {
      closed = true;
      await running?.stop();
    },
  };
}

function startFound(): BrowserProcess {
  const program = findBrowser();
  if (!program) throw missingBrowser();
  return startBrowser(program);
}
