import { pack } from "../pack/pack.ts";
import { counted } from "../text/counted.ts";
import { oneLine } from "../text/printable.ts";
import { outline } from "./outline.ts";
import { byPage } from "./page_passages.ts";
import { sourceLine } from "./render.ts";
import type { Reading, ReadPage, Selection } from "./selection.ts";

/** `--outline` of several sources: each page's headings, then the documents of the folders with their titles. */
export async function contents(reading: Reading, documents: { name: string; title: string }[]): Promise<Selection> {
  const { budget, sizeOf, options: { from = 1 } } = reading;
  const lines: string[] = [];
  for (const [page, passages] of byPage(reading.passages)) {
    const { text } = await outline({ ...reading, pages: [page as ReadPage], passages, budget: Infinity, options: {} });
    lines.push(sourceLine(page.name), ...text?.split("\n") ?? []);
  }
  const rest = lines.concat(documents.map(({ name, title }) => oneLine(`- ${name}${title && `: ${title}`}`)))
    .slice(Math.max(1, from) - 1);
  const shown = pack(rest, { measure: (some) => sizeOf(some.join("\n")), budget, guess: 256 });
  const next = shown.length < rest.length ? Math.max(1, from) + shown.length : 0;
  const left = counted(rest.length - shown.length, "line");
  return {
    status: "passthrough",
    explanation: documents.length > 0
      ? `${counted(documents.length, "document")}; give one as the source to read it`
      : "each source's headings; --section '#anchor' reads one",
    text: shown.join("\n"),
    next,
    notes: next ? [`cut at --max-tokens ${budget}; for the other ${left}, add --from ${next}`] : [],
  };
}
