import { contentHash, openCache } from "../io/cache.ts";
import { VERSION } from "../io/version.ts";
import { loadTokenCounter } from "../text/tokens.ts";
import type { Document } from "../formats/document.ts";
import { readDocument, type ReadOptions } from "../formats/read.ts";
import { renderPassages } from "./render.ts";

/** Smaller and larger pages parse about as fast as they come out of the cache. */
const [LEAST_KEPT_BYTES, MOST_KEPT_BYTES] = [8_000, 4_000_000];
/** Past this, a page's size is estimated from a sample. */
const MOST_COUNTED_TOKENS = 200_000;
const SAMPLE_CHARACTERS = 400_000;

export interface Size {
  tokens: number;
  estimated: boolean;
}

/** A document with its size, which is counted only when asked for, so that it can wait until requests are under way. */
export class ParsedPage {
  #size: Size | undefined;
  #store: ((entry: object) => Promise<void>) | undefined;

  constructor(readonly document: Document) {}

  /** Parses bytes, or finds them in the cache by their hash. */
  static async of(bytes: Uint8Array, options: ReadOptions, useCache: boolean): Promise<ParsedPage> {
    const isSlow = options.contentType === "application/pdf";
    if (!useCache || (!isSlow && (bytes.length < LEAST_KEPT_BYTES || bytes.length > MOST_KEPT_BYTES))) {
      return new ParsedPage(await readDocument(bytes, options));
    }
    const cache = openCache("documents", { version: 2, maxBytes: 256 * 1024 * 1024 });
    const key = JSON.stringify([VERSION, await contentHash(bytes), options.contentType, options.name, options.baseUrl]);
    const stored = await cache.readJson<{ document: Document; size?: Size }>(key);
    const page = new ParsedPage(stored?.document ?? await readDocument(bytes, options));
    if (stored) page.#size = stored.size;
    else page.#store = (entry) => cache.writeJson(key, entry);
    return page;
  }

  /** The tokens of all its blocks and heading paths, as they print. */
  async size(): Promise<Size> {
    return this.#size ??= await measure(this.document);
  }

  /** Puts it in the cache, if it belongs there. */
  async keep(): Promise<void> {
    await this.#store?.({ document: this.document, size: this.#size });
    this.#store = undefined;
  }
}

/** The length of a document's text, without its heading paths. */
export function charactersIn({ blocks }: Document): number {
  return blocks.reduce((sum, block) => sum + block.text.length, 0);
}

async function measure(document: Document): Promise<Size> {
  const count = await loadTokenCounter();
  const text = renderPassages(document, [{ first: 0, last: document.blocks.length - 1, text: "" }], { whole: true });
  if (text.length > 2 * SAMPLE_CHARACTERS) {
    const [windows, step] = [100, text.length / 100];
    const sample = Array.from(
      { length: windows },
      (_, at) => text.slice(at * step, at * step + SAMPLE_CHARACTERS / windows),
    );
    const tokens = Math.round(count(sample.join("")) * text.length / SAMPLE_CHARACTERS);
    if (tokens > 1.1 * MOST_COUNTED_TOKENS) return { tokens, estimated: true };
  }
  return { tokens: count(text), estimated: false };
}
