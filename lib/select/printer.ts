import { byteLength } from "../text/size.ts";
import type { TokenCounter } from "../text/tokens.ts";
import type { Ask } from "./choice.ts";
import { type LinkRule, linkRule } from "./links.ts";
import { DEFAULT_MAX_TOKENS, type SelectOptions } from "./options.ts";
import { byPage } from "./page_passages.ts";
import { renderPassages, sourceLine } from "./render.ts";
import type { Reading, ReadPage, Sources } from "./selection.ts";

/** Agents' shells cut output at 30,000 bytes. The rest of that is for the header. */
export const DEFAULT_OUTPUT_BYTES = 27_500;
/** What a source adds to the JSON besides its name and title. */
const BYTES_A_SOURCE = 90;

/** How the reader prints passages, and what they take of its budget. */
export function printerFor(
  { pages, isOne, notes }: Sources,
  asks: Ask[],
  options: SelectOptions,
  count: TokenCounter,
): Pick<Reading, "print" | "sizeOf" | "budget"> {
  const [inAnswer, inListing]: LinkRule[] = [linkRule(options.links, asks), linkRule(options.links)];
  const listed = new Map(
    pages.map((
      { name, url = "", document },
    ) => [sourceLine(name), BYTES_A_SOURCE + byteLength(name + url + document.title.slice(0, 200))]),
  );
  const maxBytes = Math.max(2000, DEFAULT_OUTPUT_BYTES - byteLength(JSON.stringify(notes)));
  return {
    budget: (options.maxTokens ?? DEFAULT_MAX_TOKENS) || Infinity,
    print: (passages, whole) =>
      byPage(passages).map(([page, own]) => {
        const lineNumbers = !whole && (page as ReadPage).isLocal;
        const text = renderPassages(page.document, own, {
          whole,
          lineNumbers,
          keepsTarget: whole ? inListing : inAnswer,
        });
        return isOne ? text : `${sourceLine(page.name)}\n${text}`;
      }).join("\n"),
    sizeOf(text): number {
      if (options.maxTokens !== undefined) return count(text);
      // Padding and rules cost few tokens, so the default budget is one of bytes too, as JSON has them.
      const sources = isOne ? [] : text.match(/^# source: .*/gm) ?? [];
      const bytes = sources.reduce((sum, line) => sum + (listed.get(line) ?? 0), byteLength(JSON.stringify(text)));
      return bytes > maxBytes ? Infinity : count(text);
    },
  };
}
