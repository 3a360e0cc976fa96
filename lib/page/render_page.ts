import { oneLine } from "../text/printable.ts";
import type { PageResult, SectionHint } from "../select/result.ts";

/** A result as the command prints it: header lines, then the text. */
export function renderPage(result: PageResult): string {
  const { status, blocks_kept, blocks_total, out_tokens, doc_tokens } = result;
  const hasCounts = blocks_total > 0;
  const size = `${result.doc_tokens_estimated ? "~" : ""}${doc_tokens}`;
  const browser = result.rendered ? ", rendered with a headless browser" : "";
  const isOne = result.sources.length === 1 && result.sources[0].url === result.url;
  const header = [
    `jevfetch: ${result.url}`,
    `status: ${status} (${result.explanation})`,
    hasCounts && `${blocks_kept}/${blocks_total} blocks, ${out_tokens} of ${size} tokens${browser}`,
    result.error && `error: ${result.error}`,
    result.saved && `saved: ${result.saved}`,
    result.judge !== "none" && `judge: ${result.judge} (${result.judge_detail})`,
    result.final_url && `url: ${result.final_url}`,
    result.missing.length > 0 && `not ${isOne ? "on the page" : "in any source"}: ${result.missing.join(", ")}`,
    ...result.sources.map(({ url, saved }) => !isOne && saved && `saved: ${saved} (${url})`),
    ...result.notes.map((note) => `note: ${note}`),
    result.tip && `tip: ${result.tip}`,
    result.more.length > 0 && `more: ${sectionList(result.more)}`,
    result.outline.length > 0 && `outline: ${sectionList(result.outline)}`,
    result.links.length > 0 && `links: ${result.links.map(({ text, url }) => `[${text}](${url})`).join("; ")}`,
  ];
  const lines = header.flatMap((line) => line ? `# ${oneLine(line)}\n` : []).join("");
  return result.text ? `${lines}${result.text}\n` : lines;
}

function sectionList(sections: SectionHint[]): string {
  return [...Map.groupBy(sections, ({ source }) => source)].map(([source, own]) =>
    (source ? `in ${source}: ` : "") +
    own.map(({ title, anchor }) => `${title.replaceAll(";", ",")} #${anchor}`).join("; ")
  ).join("; ");
}
