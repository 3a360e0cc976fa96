import robotsParser from "robots-parser";
import { Failure } from "../../io/failure.ts";
import { inflate, isGzip } from "../../io/inflate.ts";
import { DEFAULT_MAX_BYTES } from "../../io/transport.ts";
import type { Download } from "../../page/download.ts";
import { PageLoader } from "../../page/load.ts";
import { statusFailure } from "../../page/refusals.ts";
import { decodeText } from "../../text/decode.ts";
import { parseWebUrl } from "../hits.ts";
import { type Loaded, settled } from "../scrape/result_page.ts";
import type { Settings } from "../settings.ts";
import { onSameSite } from "./scope.ts";

export const MOST_REQUESTS = 12;
const KEPT_FOR_PAGES = 4;
/** The name that robots.txt knows us by. */
const ROBOT = "jevfetch";

interface Robots {
  isDisallowed(url: string, robot: string): boolean | undefined;
  getSitemaps(): string[];
}

/** One search's requests to one site. Each, redirects included, is counted and checked against robots.txt. */
export class Visit {
  #loader: PageLoader;
  #robots: Robots | undefined;
  #requests = 0;
  /** Counts cached answers too, so that a warm cache changes nothing but the time. */
  #reads = 0;

  constructor(readonly site: URL, typed: boolean, private settings: Settings) {
    this.#loader = new PageLoader({
      allowPrivate: settings.allowPrivate,
      typedUrls: typed ? [site.href] : [],
      cache: settings.cache,
      timeoutMs: settings.pageTimeoutMs,
      // A browser would make requests of its own, past any count.
      render: false,
      alternates: false,
      save: false,
      beforeRequest: (url) => {
        this.#check(url);
        if (this.#requests === MOST_REQUESTS) throw refusal(`The limit of ${MOST_REQUESTS} requests was reached.`);
        this.#requests++;
      },
    });
  }

  get requestsLeft(): number {
    return MOST_REQUESTS - Math.max(this.#requests, this.#reads);
  }

  get sitemaps(): string[] {
    return this.#robots?.getSitemaps() ?? [];
  }

  /** Comes first. As RFC 9309 says, a missing file allows everything, and one that cannot be had allows nothing. */
  async readRobots(): Promise<void> {
    const url = new URL("/robots.txt", this.site.origin).href;
    const response = await this.#read(url, this.#loader.download);
    const isDown = !(response instanceof Failure) && (response.status >= 500 || response.status === 429);
    if (response instanceof Failure || isDown) {
      const { message } = response instanceof Failure ? response : statusFailure(response);
      throw new Failure("SiteUnreadable", `Could not read ${url}, so the site is not searched. ${message}`);
    }
    const parse = robotsParser as unknown as (url: string, text: string) => Robots;
    this.#robots = parse(url, response.status === 200 ? decodeText(response.body) : "");
  }

  allows({ pathname, search }: URL): boolean {
    return !this.#robots?.isDisallowed(this.site.origin + pathname + search, ROBOT);
  }

  page(url: string): Promise<Loaded> {
    return this.#read(url, this.#loader.load);
  }

  /** A file as it is, if the server has it. */
  async file(url: string): Promise<Download | Failure> {
    const response = await this.#read(url, this.#loader.download);
    return response instanceof Failure || response.status === 200 ? response : statusFailure(response);
  }

  /** The text of a list of pages, such as a sitemap, unless it is missing or would leave too few requests for them. */
  async listing(address: string, base = this.site): Promise<{ url: string; text: string } | undefined> {
    const url = parseWebUrl(address, base.href);
    const file = url && this.requestsLeft > KEPT_FOR_PAGES ? await this.file(url.href) : undefined;
    if (!file || file instanceof Failure) return undefined;
    const bytes = isGzip(file.body)
      ? await inflate(file.body, "gzip", DEFAULT_MAX_BYTES).catch(() => undefined)
      : file.body;
    return bytes && { url: file.url, text: decodeText(bytes) };
  }

  close(): Promise<void> {
    return this.#loader.close();
  }

  #read<T>(url: string, method: (url: string, options: { signal?: AbortSignal }) => Promise<T>): Promise<T | Failure> {
    const { signal } = this.settings;
    const read = async (): Promise<T> => {
      this.#check(new URL(url));
      this.#reads++;
      return await method.call(this.#loader, url, { signal });
    };
    return settled(read(), signal);
  }

  #check(url: URL): void {
    if (!onSameSite(url, this.site)) throw refusal(`It leads off the site, to ${url.origin}${url.pathname}.`);
    if (!this.allows(url)) throw refusal(`robots.txt does not allow ${url.pathname}.`);
  }
}

function refusal(message: string): Failure {
  return new Failure("RefusedAddress", message);
}
