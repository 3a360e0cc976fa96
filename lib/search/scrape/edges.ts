import type { Block, Document } from "../../formats/document.ts";
import { withoutLinkTargets } from "../../formats/link.ts";
import { termsOf } from "../../text/terms.ts";

const SHORT_LINE = 40;
const SHORTEST_RUN = 4;
const FORMATS_WITH_MENUS = ["html", "markdown", "text"];

interface Line {
  block: number;
  start: number;
  end: number;
  text: string;
  kind: "short" | "links" | "prose";
}

/** What is left of a page without its edges: `blocks[from..to)`. The array's indexes are those of the page. */
export interface Middle {
  blocks: Block[];
  from: number;
  to: number;
  linesCut: number;
}

/**
 * Cuts a run of short lines or link rows from the top and the bottom of a page, never from the middle. Code, tables,
 * pages that are mostly short lines, and runs that seem to answer the question stay.
 */
export function withoutEdges({ blocks, format }: Document, question: string): Middle {
  const whole = { blocks, from: 0, to: blocks.length, linesCut: 0 };
  const lines = FORMATS_WITH_MENUS.includes(format) ? linesOf(blocks) : [];
  const proseSurplus = lines.reduce((sum, { kind, text }) => sum + (kind === "prose" ? text.length : -text.length), 0);
  if (proseSurplus <= 0) return whole;

  const wanted = [...new Set(termsOf(question))];
  const answers = ({ text }: Line): boolean => {
    const terms = termsOf(text);
    return wanted.filter((term) => terms.includes(term)).length >= Math.min(2, wanted.length || 1);
  };
  const top = lines.slice(0, lines.findIndex(({ kind }) => kind === "prose"));
  const bottom = lines.slice(lines.findLastIndex(({ kind }) => kind === "prose") + 1);
  // The short line just above the first prose is likely its heading.
  const heading = top.at(-1)?.kind === "short" ? top.slice(-1) : [];
  const menu = top.slice(0, top.length - heading.length);
  const topCut = top.length >= SHORTEST_RUN && !menu.some(answers) ? menu.length : 0;
  const isFooter = bottom.length >= SHORTEST_RUN && bottom.some(({ kind }) => kind === "links");
  const bottomCut = isFooter && !bottom.some(answers) ? bottom.length : 0;

  const middle = { ...whole, blocks: [...blocks], linesCut: topCut + bottomCut };
  const narrow = (at: number, start: number, end?: number): void => {
    middle.blocks[at] = { ...blocks[at], text: middle.blocks[at].text.slice(start, end) };
  };
  if (bottomCut) {
    const last = lines[lines.length - bottomCut - 1];
    narrow(last.block, 0, last.end);
    middle.to = last.block + 1;
  }
  if (topCut) {
    middle.from = lines[topCut].block;
    narrow(middle.from, lines[topCut].start);
  }
  return middle;
}

function linesOf(blocks: Block[]): Line[] {
  return blocks.flatMap(({ kind, text }, block): Line[] => {
    if (kind === "code" || kind === "row") return [{ block, start: 0, end: text.length, text, kind: "prose" }];
    return [...text.matchAll(/.+/g)].filter(([line]) => line.trim()).map(({ 0: line, index }) => {
      const shown = withoutLinkTargets(line).trim();
      return { block, start: index, end: index + line.length, text: shown, kind: kindOf(shown) };
    });
  });
}

function kindOf(line: string): Line["kind"] {
  const items = line.split(/[|·•]/).map((item) => item.trim()).filter(Boolean);
  if (items.some((item) => item.length > SHORT_LINE)) return "prose";
  return items.length > 1 ? "links" : "short";
}
