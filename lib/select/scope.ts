import type { Document } from "../formats/document.ts";
import { counted } from "../text/counted.ts";
import { pageRanges, type SelectOptions } from "./options.ts";
import type { Passage } from "./passages.ts";
import { type BlockRange, Sections } from "./sections.ts";
import { withoutLinkTargets } from "../formats/link.ts";

/** The passages that `section`, `pages` and `notes` leave. */
export function inScope<One extends Passage>(document: Document, all: One[], options: SelectOptions): One[] {
  const { section, pages, notes } = options;
  const ranges = pages === undefined ? undefined : pageRanges(pages);
  return (section === undefined ? all : cutTo(document, all, new Sections(document).find(section))).filter(
    ({ first }) => {
      const { page = 0, note } = document.blocks[first];
      return !(note && notes === false) &&
        (!ranges || ranges.some(([from, to]) => page > 0 && page >= from && page <= to));
    },
  );
}

/** Why `inScope` left nothing. */
export function whyNothingInScope(documents: Document[], { section, pages }: SelectOptions): string {
  if (pages === undefined) {
    return section === undefined
      ? "the page has only notes, which --no-notes leaves out"
      : `${documents.length > 1 ? "no source has a" : "the page has no"} section ${JSON.stringify(section)}`;
  }
  const lastPage = Math.max(...documents.map(({ blocks }) => blocks.findLast((block) => block.page)?.page ?? 0));
  return lastPage
    ? `there is no such text on pages ${pages}; the PDF's text runs to ${counted(lastPage, "page")}`
    : "only a PDF has pages";
}

/** The passages in the ranges. One that joins blocks from both sides of a range's edge keeps those inside. */
function cutTo<One extends Passage>({ blocks }: Document, passages: One[], ranges: BlockRange[]): One[] {
  const wanted = blocksIn(ranges);
  return passages.flatMap((passage) => {
    const own = Array.from({ length: passage.last - passage.first + 1 }, (_, at) => passage.first + at);
    if (own.every((block) => wanted.has(block))) return [passage];
    return own.filter((block) => wanted.has(block))
      .map((block) => ({ ...passage, first: block, last: block, text: withoutLinkTargets(blocks[block].text) }));
  });
}

function blocksIn(ranges: BlockRange[]): Set<number> {
  const blocks = new Set<number>();
  for (const [from, to] of ranges) for (let block = from; block < to; block++) blocks.add(block);
  return blocks;
}

export function within<One extends Passage>(passages: One[], ranges: BlockRange[]): One[] {
  const wanted = blocksIn(ranges);
  return passages.filter(({ first, last }) => wanted.has(first) || wanted.has(last));
}

/** The blocks that a URL's fragment leads to: it is an anchor, or a PDF's `page=3`. */
export function fragmentRanges(document: Document, fragment: string): BlockRange[] {
  const page = Number(/^page=(\d+)/.exec(fragment)?.[1]);
  if (page) {
    return document.blocks.flatMap((block, index): BlockRange[] => block.page === page ? [[index, index + 1]] : []);
  }
  const range = new Sections(document).atAnchor(fragment);
  return range ? [range] : [];
}
