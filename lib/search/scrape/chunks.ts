import type { Document } from "../../formats/document.ts";
import { type Passage, passagesOf } from "../../select/passages.ts";
import { withoutEdges } from "./edges.ts";

/** The size of the passages that are ranked, and so of a chunk unless larger ones are asked for. */
export const PASSAGE_CHARS = 640;
const OVERLAP = 0.2;

/** What is kept or dropped as one: a run of passages. */
export interface Chunk {
  passages: Passage[];
  /** Its text without link targets. */
  text: string;
}

export interface Chunking {
  /** The longest chunk; without it, each passage is one. Code and table rows may be twice as long. */
  chunkChars?: number;
  maxChars?: number;
  question: string;
}

export interface Chunked {
  /** The page that the chunks' passages point into. */
  document: Document;
  chunks: Chunk[];
  /** Sentences on what was left out. */
  notes: string[];
}

/** Cuts a page at paragraphs, failing that at sentences, then words. */
export function chunkPage(page: Document, { chunkChars, maxChars = Infinity, question }: Chunking): Chunked {
  const { blocks, from, to, linesCut } = withoutEdges(page, question);
  const long = Math.min(PASSAGE_CHARS, chunkChars ?? Infinity, maxChars);
  const all = passagesOf({ blocks: blocks.slice(from, to) }, { short: 120, joined: Math.min(400, long), long })
    .map((passage) => ({ ...passage, first: passage.first + from, last: passage.last + from }));
  let chars = 0;
  const passages = all.filter(({ text }, at) => (chars += text.length) <= maxChars || at === 0);
  const notes = [
    linesCut ? `${linesCut} menu-like lines at the page's edges are left out.` : "",
    passages.length < all.length ? `Only the start of the page's ${chars} characters was read (--max-chars).` : "",
  ];
  const groups = chunkChars ? grouped(passages, chunkChars) : passages.map((passage) => [passage]);
  return {
    document: { ...page, blocks },
    chunks: groups.map((group) => ({ passages: group, text: group.map(({ text }) => text).join("\n") })),
    notes: notes.filter(Boolean),
  };
}

/** The last fifth of a chunk's text, from the start of a sentence or else of a word. */
export function overlapFrom(text: string): string {
  const tail = text.slice(text.length - Math.floor(text.length * OVERLAP));
  const boundary = tail.match(/(?:[.!?]\s|[。！？\n])\s*(?=\S)/) ?? tail.match(/\s+/);
  return tail.slice(boundary ? boundary.index! + boundary[0].length : 0).toWellFormed();
}

function grouped(passages: Passage[], most: number): Passage[][] {
  const blockSizes = new Map<number, number>();
  for (const { first, text } of passages) blockSizes.set(first, (blockSizes.get(first) ?? -1) + text.length + 1);
  const groups: Passage[][] = [];
  let size = 0;
  passages.forEach((passage, at) => {
    const previous = passages[at - 1];
    // A paragraph starts a new chunk rather than being split, and so does a section once the chunk is half full.
    const needed = passage.first === previous?.first ? passage.text.length : blockSizes.get(passage.first)!;
    if (!previous || size + needed > most || (passage.section !== previous.section && size > most / 2)) {
      groups.push([]);
      size = 0;
    }
    groups.at(-1)!.push(passage);
    size += passage.text.length + 1;
  });
  return groups;
}
