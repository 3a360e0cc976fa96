import { counted } from "../text/counted.ts";
import { oneLine } from "../text/printable.ts";
import { estimateTokens } from "../text/tokens.ts";
import { type Document, sectionChain } from "../formats/document.ts";
import type { SectionHint } from "./result.ts";
import { Sections } from "./sections.ts";
import type { Reading, Selection } from "./selection.ts";
import { pack } from "../pack/pack.ts";

const MOST_OFFERED = 15;

/** `--outline`: a line for each heading. The deepest levels go first where it does not fit. */
export async function outline(
  { pages: [page], passages, budget, count, sizeOf, options }: Reading,
): Promise<Selection> {
  const { document } = page;
  const sections = new Sections(document);
  const { estimated } = await page.parsed.size();
  const sizes = new Map<number, number>();
  for (const { first, last, part, section } of passages) {
    const text = document.blocks.slice(first, last + 1).map((block) => block.text.slice(part?.start, part?.end)).join(
      "\n",
    );
    const tokens = estimated ? estimateTokens(text) : count(text);
    for (const outer of sectionChain(document, section)) sizes.set(outer, (sizes.get(outer) ?? 0) + tokens);
  }
  const all = headingsAmong(document, [...sizes.keys()]).map(({ section, depth, isAside }) => {
    const { anchor } = sections.hint(section);
    const size = `${estimated ? "~" : ""}${sizes.get(section)} tokens`;
    const { title } = document.sections[section];
    const line = `${"  ".repeat(depth)}- ${oneLine(`${title} #${anchor}`)} (${size}${isAside ? ", aside" : ""})`;
    return { depth, line };
  });
  if (all.length === 0) return { status: "no_match", explanation: "the page has no headings; --full reads it whole" };

  const upTo = (depth: number): typeof all => all.filter((entry) => entry.depth <= depth);
  const textOf = (entries: typeof all): string => entries.map(({ line }) => line).join("\n");
  const measure = (entries: typeof all): number => sizeOf(textOf(entries));
  let depth = all.reduce((deepest, entry) => Math.max(deepest, entry.depth), 0);
  while (upTo(depth - 1).length > MOST_OFFERED && measure(upTo(depth)) > budget) {
    depth--;
  }
  const from = Math.max(1, Math.floor(options.from ?? 1));
  const rest = upTo(depth).slice(from - 1);
  const shown = pack(rest, { measure, budget });

  const [deeper, later] = [all.length - upTo(depth).length, rest.length - shown.length];
  const next = later > 0 ? from + shown.length : 0;
  const notes = [
    ...deeper > 0
      ? [`--max-tokens left out ${counted(deeper, "deeper heading")}; add --section NAME for those of one part`]
      : [],
    ...later > 0
      ? [`cut at --max-tokens ${budget}; for the other ${counted(later, "heading")}, add --from ${next}`]
      : [],
  ];
  const explanation = "the page's headings; --section '#anchor' reads one";
  return { status: "passthrough", explanation, text: textOf(shown), next, notes };
}

/** The top headings, for a reader who found nothing. */
export function topHeadings(document: Document): SectionHint[] {
  const sections = new Sections(document);
  const headings = headingsAmong(document, document.sections.map((_, section) => section));
  const upTo = (depth: number): typeof headings => headings.filter((heading) => heading.depth <= depth);
  let depth = 0;
  while (depth < 5 && (upTo(depth).length < 3 || upTo(depth + 1).length <= MOST_OFFERED)) depth++;
  return upTo(depth).slice(0, 2 * MOST_OFFERED).map(({ section }) => sections.hint(section));
}

/** Those that belong in an outline: headings and terms with anchors; anything at all where there are none. */
function headingsAmong(document: Document, sections: number[]): { section: number; depth: number; isAside: boolean }[] {
  const major = sections.filter((section) => !document.sections[section].minor || document.sections[section].anchor);
  const listed = new Set(major.length > 1 ? major : sections);
  const main = new Set<number>();
  for (const { section, peripheral } of document.blocks) {
    if (!peripheral && !main.has(section!)) sectionChain(document, section).forEach((outer) => main.add(outer));
  }
  // A side bar often stands first in the page, and would hide the content's headings.
  return [...listed].sort((a, b) => Number(main.has(b)) - Number(main.has(a)) || a - b).map((section) => ({
    section,
    depth: sectionChain(document, section)
      .filter((outer) => listed.has(outer) && main.has(outer) === main.has(section)).length - 1,
    isAside: !main.has(section),
  }));
}
