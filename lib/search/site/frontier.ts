import type { Document } from "../../formats/document.ts";
import type { Features } from "../../rank/linear_model.ts";
import { termsOf } from "../../text/terms.ts";
import type { Ranker } from "../ranker.ts";
import { citations, type CitingBlock, citingBlocks } from "./citations.ts";
import { type Listing, mentionsIn } from "./mentions.ts";
import { pageFeatures } from "./page_features.ts";
import { pageOnSite, scopeOf, sitePageKey } from "./scope.ts";

/** Weighing the mentions again is slow, so it waits for a new one with a word of the question, or this share more pages. */
const GROWTH = 0.05;

/** The pages of a site that are known and not yet read, with the evidence that each holds the answer. */
export class Frontier {
  #inScope: (url: URL) => boolean;
  #byWritten = new Map<string, string | undefined>();
  #byKey = new Map<string, string>();
  #visited = new Set<string>();
  #read: CitingBlock[] = [];
  #features = new Map<string, Features>();
  #discovered = new Set<string>();
  #isStale = true;

  constructor(private listing: Listing, typed: URL, private start: URL, private ranker: Ranker) {
    const known = [...new Set(listing.mentions.map(({ url }) => url))].flatMap((url) => pageOnSite(url, start) ?? []);
    this.#inScope = scopeOf(typed, start, known);
  }

  markVisited(url: string): void {
    this.#visited.add(sitePageKey(new URL(url)));
  }

  /** Takes in the links of a page that was read. */
  learnFrom(document: Document, url: string): void {
    this.markVisited(url);
    this.#read = this.#read.concat(citingBlocks(document, this.#pageOf));
    if (this.listing.isFullText) return;
    const fresh = mentionsIn(document).filter(({ url }) =>
      this.#pageOf(url) && !this.#features.has(this.#pageOf(url)!)
    );
    for (const { url } of fresh) this.#discovered.add(this.#pageOf(url)!);
    const wanted = new Set(termsOf([this.ranker.ask.question, ...this.ranker.ask.expect].join(" ")));
    this.#isStale ||= this.#discovered.size > GROWTH * this.#features.size ||
      fresh.some(({ text }) => termsOf(text).some((term) => wanted.has(term)));
    this.listing = { ...this.listing, mentions: this.listing.mentions.concat(fresh) };
  }

  /** The features of each page: those of `pageFeatures`, and `cited`. */
  async unread(): Promise<Map<string, Features>> {
    if (this.#isStale) {
      this.#features = await pageFeatures(this.listing, this.#pageOf, this.ranker);
      this.#discovered.clear();
      this.#isStale = false;
    }
    const cited = await citations(this.#read, this.ranker);
    return new Map(
      [...this.#features].filter(([page]) => !this.#visited.has(sitePageKey(new URL(page))))
        .map(([page, features]) => [page, { ...features, cited: cited.get(page) ?? 0 }]),
    );
  }

  /** A page's one address, if it is in scope. Thousands of mentions name a few hundred pages, so it is remembered. */
  #pageOf = (withFragment: string): string | undefined => {
    const written = withFragment.split("#")[0];
    if (this.#byWritten.has(written)) return this.#byWritten.get(written);
    const url = pageOnSite(written, this.start);
    const key = url && this.#inScope(url) ? sitePageKey(url) : undefined;
    if (key !== undefined && !this.#byKey.has(key)) this.#byKey.set(key, url!.href);
    return this.#byWritten.set(written, key === undefined ? undefined : this.#byKey.get(key)).get(written);
  };
}
