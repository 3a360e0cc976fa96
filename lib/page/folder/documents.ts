import { BINARY_FORMATS, documentFormatOf } from "../../formats/formats.ts";
import { Failure } from "../../io/failure.ts";
import { inflate, isGzip } from "../../io/inflate.ts";
import { VERSION } from "../../io/version.ts";
import { ParsedPage } from "../../select/parsed_page.ts";
import { decode } from "../../text/decode.ts";
import { withLineFeeds } from "../../text/line_feeds.ts";
import type { Corpus, IndexedText } from "../../tree/index/corpus.ts";
import { holdsPrivateKey, readListed } from "../../tree/read_source.ts";

/** Lists of what other documents hold, and whole manuals on one page. */
export const REPEATS_OTHERS =
  /(?:^|\/)(?:(?:gen|book|py-mod|search[-_]?|keyword_|permuted)index[^/]*|sitemap[^/]*|(?:all|print|contents)\.(?:html|json)|llms-full\.txt)(?:\.gz)?$/i;

/** Reads files as documents, for the index. One that cannot be read is remembered with the cause. */
export function documents(maxBytes: number, mayCache: boolean, signal?: AbortSignal): Corpus {
  async function wordsOf(path: string, stored: Uint8Array): Promise<IndexedText> {
    const { roughData, roughDocument, roughHtml, roughProse } = await import("./rough_text.ts");
    const format = documentFormatOf(path)!;
    if (format in BINARY_FORMATS) {
      const contentType = format === "pdf" ? "application/pdf" : undefined;
      const parsed = await ParsedPage.of(stored, { contentType, name: path, signal }, mayCache);
      await parsed.keep();
      return roughDocument(parsed.document);
    }
    const bytes = isGzip(stored) ? await inflate(stored, "gzip", maxBytes, "The gzipped content") : stored;
    const text = withLineFeeds((await decode(bytes)).text);
    if (text.slice(0, 8192).split("\0", 9).length > 8) return { text: "", failure: "It is binary data, not text." };
    if (holdsPrivateKey(text)) return { text: "", reason: "private_key" };
    if (format === "html") return roughHtml(text);
    return format === "markdown" || format === "text" ? roughProse(text) : roughData(text);
  }

  return {
    name: `documents as ${VERSION} reads them, of at most ${maxBytes} bytes`,
    async read(root, path) {
      const bytes = readListed(root, path, maxBytes);
      if (typeof bytes === "string") return { text: "", reason: bytes };
      try {
        return await wordsOf(path, bytes);
      } catch (error) {
        signal?.throwIfAborted();
        // zlib's errors have codes that start so.
        if (error instanceof Failure || /^Z_/.test((error as { code?: string }).code ?? "")) {
          return { text: "", failure: (error as Error).message };
        }
        throw error;
      }
    },
  };
}
