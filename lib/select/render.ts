import type { Stretch } from "../text/cuts.ts";
import { BLANK, fenced, oneLine, printable } from "../text/printable.ts";
import { type Block, type Document, headingPath } from "../formats/document.ts";
import { type LinkRule, withChosenTargets } from "./links.ts";
import type { Passage } from "./passages.ts";

type Printable = Pick<Document, "blocks" | "sections" | "format">;

/** Stands where text of the same section, or of the same block, is left out. */
const GAP = "…";
/** Line starts that would read as our header, a heading path, or a fence that hides the next ones. */
const LOOK_ALIKE = new RegExp(`^(${BLANK}*)(#|\`\`\`|~~~)`, "gmu");
/** The others print as slices of their source, which are never edited. */
const FORMATS_WITH_LINKS = new Set(["html", "markdown", "docx", "notebook", "pdf"]);

/** Source text that prints as one piece. */
interface Run {
  block: Block;
  text: string;
  /** The run starts, or ends, inside a block. */
  cutBefore: boolean;
  cutAfter: boolean;
  /** Blocks were left out before it. */
  skipped: boolean;
  /** Its first and last line in the source, where the format knows them. */
  lines?: [number, number];
}

export interface RenderOptions {
  /** The whole page is being printed: no gap is marked, and slices of a source join up across its headings. */
  whole?: boolean;
  /** Puts `[lines A-B]` before each stretch of a text source. */
  lineNumbers?: boolean;
  /** Which links print with their targets; all unless given. */
  keepsTarget?: LinkRule;
}

/** The passages in page order under their `##` heading paths, with the blocks that they need. */
export function renderPassages(document: Printable, passages: Passage[], options: RenderOptions = {}): string {
  const lines: string[] = [];
  let section: number | undefined;
  const runs = runsOf(document, passages, options);
  const keepsTarget = FORMATS_WITH_LINKS.has(document.format) ? options.keepsTarget : undefined;
  const followsOn = (at: number): boolean =>
    !runs[at].cutBefore && !runs[at].skipped && !runs[at - 1]?.cutAfter &&
    runs[at].block.section === runs[at - 1]?.block.section;
  runs.forEach(({ block, text, cutBefore, cutAfter, skipped, lines: numbers }, at) => {
    const opensSection = block.section !== section;
    section = block.section;
    // A source that is printed whole holds its own headings and keys.
    const isSourceStart = options.whole && block === document.blocks[0] && document.blocks[1]?.glue !== undefined;
    if (opensSection && !isSourceStart) lines.push(pathLine(document, section));
    const isGap = cutBefore || (!options.whole && skipped && !opensSection);
    if (isGap && lines.at(-1) !== GAP) lines.push(GAP);
    if (numbers && !(runs[at - 1]?.lines && followsOn(at))) {
      let last = at;
      while (runs[last + 1]?.lines && followsOn(last + 1)) last++;
      const [from, to] = [numbers[0], runs[last].lines![1]];
      lines.push(from < to ? `[lines ${from}-${to}]` : `[line ${from}]`);
    }
    if (block.kind !== "heading") {
      const isVerbatim = block.kind === "code" || block.kind === "slice";
      const printed = printedForm(block, keepsTarget && !isVerbatim ? withChosenTargets(text, keepsTarget) : text);
      lines.push(block.hidden ? `[hidden]${isVerbatim ? "\n" : " "}${printed}` : printed);
    }
    if (cutAfter) lines.push(GAP);
  });
  return lines.join("\n");
}

/** The line that stands before the passages of one source among several. */
export function sourceLine(name: string): string {
  return oneLine(`# source: ${name}`);
}

/** The `##` line of a section. A bare `##` says that the text is under no heading again. */
function pathLine(document: Printable, section: number | undefined): string {
  return oneLine(`## ${headingPath(document, section).join(" > ")}`);
}

/** A block's text, or a part of it, as it prints. */
function printedForm(block: Block, source: string): string {
  const text = printable(source);
  if (block.kind === "code") return fenced(text, block.language);
  if (text.search(LOOK_ALIKE) < 0) return text;
  return block.kind === "slice" ? fenced(text) : text.replace(LOOK_ALIKE, "$1\\$2");
}

/** Whether blocks need their `$ref` targets. Those may be most of the file, so they print only if they are chosen. */
export function hasReferences({ format }: Printable): boolean {
  return format === "json" || format === "yaml";
}

/** The blocks that some passages need, nearest first, but for those `known`, to which they are added. */
export function neededBy({ blocks }: Printable, passages: Passage[], known: Set<number>): number[] {
  const waiting = passages.flatMap(({ first, last }) =>
    blocks.slice(first, last + 1).flatMap(({ needs }) => needs ?? [])
  );
  const needed: number[] = [];
  for (const index of waiting) {
    if (known.has(index)) continue;
    known.add(index);
    needed.push(index);
    for (const further of blocks[index].needs ?? []) waiting.push(further);
  }
  return needed;
}

function runsOf(document: Printable, passages: Passage[], options: RenderOptions): Run[] {
  const whole = new Set<number>();
  if (!hasReferences(document)) neededBy(document, passages, whole);
  const parts = new Map<number, Stretch[]>();
  for (const passage of passages) {
    if (!passage.part) { for (let index = passage.first; index <= passage.last; index++) whole.add(index); }
    else if (parts.has(passage.first)) parts.get(passage.first)!.push(passage.part);
    else parts.set(passage.first, [passage.part]);
  }
  const runs: Run[] = [];
  let previous = -1;
  for (const index of [...new Set([...whole, ...parts.keys()])].sort((a, b) => a - b)) {
    const block = document.blocks[index];
    const stretches = whole.has(index) ? [{ start: 0, end: block.text.length }] : joined(block.text, parts.get(index)!);
    for (const { start, end } of stretches) {
      const last = runs.at(-1);
      const text = block.text.slice(start, end);
      const cutAfter = /\S/.test(block.text.slice(end, end + 200));
      const lines = options.lineNumbers ? lineNumbersOf(block, start, end) : undefined;
      if (last && index === previous + 1 && start === 0 && !last.cutAfter && continues(last.block, block, options)) {
        last.text += block.glue + text;
        last.cutAfter = cutAfter;
        if (last.lines && lines) last.lines[1] = lines[1];
      } else runs.push({ block, text, lines, cutBefore: start > 0, cutAfter, skipped: !!last && index > previous + 1 });
      previous = index;
    }
  }
  return runs;
}

function lineNumbersOf({ kind, line, text }: Block, start: number, end: number): Run["lines"] {
  if (line === undefined || kind === "heading") return undefined;
  const breaksIn = (stretch: string): number => stretch.split("\n").length - 1;
  const first = line + breaksIn(text.slice(0, start));
  return [first, first + breaksIn(text.slice(start, end).trimEnd())];
}

function continues(before: Block, after: Block, { whole }: RenderOptions): boolean {
  const isSource = after.kind === "code" || after.kind === "slice";
  return after.glue !== undefined && before.kind === after.kind && before.language === after.language &&
    before.hidden === after.hidden &&
    (before.section === after.section || (!!whole && isSource));
}

/** Stretches in order, those that only white space parts made one. */
function joined(text: string, stretches: Stretch[]): Stretch[] {
  const result: Stretch[] = [];
  for (const { start, end } of stretches.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && !/\S/.test(text.slice(last.end, start))) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}
