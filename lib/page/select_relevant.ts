import type { Document } from "../formats/document.ts";
import { DocumentBuilder } from "../formats/builder.ts";
import { readDocument, readText } from "../formats/read.ts";
import { localPage } from "./load_local.ts";
import { withoutPassword } from "../io/http.ts";
import { settled } from "./load_sources.ts";
import { checkedAsks, type SelectOptions } from "../select/options.ts";
import { ParsedPage } from "../select/parsed_page.ts";
import { resultOf } from "./read_page.ts";
import type { PageResult } from "../select/result.ts";

/** A piece of text that the caller has cut out already. */
export interface TextBlock {
  /** Its text. */
  text: string;
  /** The headings above it, outermost first. */
  path?: string[];
}

/** How a text is read, and how passages are chosen from it. */
export interface TextOptions extends SelectOptions {
  /** Its media type, such as `text/html`. Without one, the content decides. */
  contentType?: string;
}

/**
 * Returns the passages of a text that answer a question, word for word. The text counts as private: it goes to Jev only
 * under `judge: "jev"`, or when the endpoint is on loopback. It rejects as {@link fetchRelevant} does.
 *
 * @param content A page in any format that jevfetch reads, as text or bytes, or its blocks.
 * @param question One question or several; none (`[]`) with `outline`, `section`, `pages`, `find` or `full`.
 *
 * @example
 * ```ts
 * const page = "<h1>Guide</h1><h2>Ports</h2><p>It listens on 7700.</p><h2>Logs</h2><p>They rotate daily.</p>";
 * const { text } = await selectRelevant(page, [], { section: "Ports" });
 * if (text !== "## Guide > Ports\nIt listens on 7700.") throw new Error(text);
 * ```
 */
export async function selectRelevant(
  content: string | Uint8Array | TextBlock[],
  question: string | string[] = [],
  options: TextOptions = {},
): Promise<PageResult> {
  const reading = { ...options, baseUrl: options.baseUrl && withoutPassword(options.baseUrl) };
  const read = (): Document | Promise<Document> =>
    typeof content === "string"
      ? readText(content, reading)
      : Array.isArray(content)
      ? documentOf(content)
      : readDocument(content, reading);
  const asks = checkedAsks([question].flat(), options);
  const loaded = await settled(async () => {
    const page = localPage(new ParsedPage(await read()), options.cache ?? true);
    return { pages: [{ ...page, name: "" }], notes: [] };
  }, options.signal);
  return resultOf([{ ...loaded, name: "" }], asks, options);
}

function documentOf(blocks: TextBlock[]): Document {
  const builder = new DocumentBuilder("blocks");
  let open: string[] = [];
  for (const { text, path = [] } of blocks) {
    let shared = 0;
    while (shared < path.length && path[shared] === open[shared]) shared++;
    builder.close(shared + 1);
    path.slice(shared).forEach((title, at) => builder.heading(shared + at + 1, title));
    builder.add({ kind: "slice", text });
    open = path;
  }
  return builder.finish();
}
