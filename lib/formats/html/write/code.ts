import type { Element, Node } from "../parse/element.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";
import { isTooltip } from "../survey/stand_ins.ts";
import { BLOCKS, words } from "../parse/tags.ts";
import { Style } from "../style/style.ts";

const PREFORMATTED = words("pre xmp listing plaintext textarea");
const LANGUAGE =
  /(?:^|\s)(?:language-|lang[-:]|mw-highlight-lang-|highlight-source-|highlight-text-|highlight-|brush:\s*|src-|sourceCode\s+)([\w+#.-]+)/;
const NO_LANGUAGE =
  /^(?:none|default|undefined|null|auto|nohighlight|plain|plaintext|wrapper|container|line|panel|js-code-block)$/;

/** Whether an element is a code sample: preformatted, a run of lines, or a table with a gutter of line numbers. */
export function isCode(element: Element): boolean {
  const { tag, holds } = element;
  if (PREFORMATTED.has(tag)) return true;
  if (tag === "code") return holds & (Holds.Block | Holds.Break) ? true : standsAloneOnLines(element);
  if (tag === "tt" && holds & Holds.Break) return true;
  if (element.looks(Style.Monospaced) && isTypedListing(element)) return true;
  if (tag === "table") return (holds & (Holds.Gutter | Holds.Pre)) !== 0 && isNumberedListing(element);
  if (!element.is(Hint.Code) || holds & (Holds.Heading | Holds.Table | Holds.Paragraph)) return false;
  if (holds & Holds.Line && element.elements.some(isLineBox)) return true;
  if (holds & Holds.Pre || !BLOCKS.has(tag) || !(holds & Holds.OwnText)) return false;
  return !/\bhighlight\b/.test(element.className) &&
    ((holds & Holds.Break) !== 0 || hasLines(element));
}

/** Lines pasted from an editor or typed into one: a fixed-width font, with indentation that a browser shows. */
function isTypedListing(box: Element): boolean {
  const { holds } = box;
  return BLOCKS.has(box.tag) && (holds & (Holds.Break | Holds.Block)) !== 0 &&
    !(holds & (Holds.Heading | Holds.Table | Holds.Paragraph | Holds.Pre | Holds.Link)) &&
    (box.is(Hint.Code) || /\u00a0[\u00a0 ]/.test(box.textStart(5000)));
}

/** A line, or the box around a line and its number. */
function isLineBox(box: Element): boolean {
  return box.is(Hint.Line) ||
    (box.tag === "div" && box.elements.some((line) => line.tag === "pre" && line.is(Hint.Line)));
}

function hasLines(element: Element): boolean {
  return element.textStart(5000).trim().includes("\n");
}

function standsAloneOnLines(code: Element): boolean {
  const parent = code.parent!;
  return code.size === parent.size && BLOCKS.has(parent.tag) && hasLines(code);
}

function isNumberedListing(table: Element): boolean {
  const cells = table.find(({ tag }) => tag === "tr")?.elements ?? [];
  return cells.length >= 2 && cells.length <= 3 && isGutter(cells[0]);
}

/** An element that is called a gutter, or holds nothing else, and has only numbers in it. */
export function isGutter(element: Element): boolean {
  if (element.tag === "td" && element.next && element.next.holds & Holds.Pre && countsLines(element)) return true;
  const named = element.is(Hint.Gutter) ||
    (element.tag === "td" && (element.holds & Holds.Gutter) !== 0 && !element.is(Hint.Line));
  if (!named || isNumberedSample(element) || !/^[\s\d.:|]*$/.test(element.textStart(5000))) return false;
  return element.tag !== "td" ? !element.is(Hint.Line) : element.next !== undefined;
}

/** Prism asks for line numbers by a class on the sample itself. */
function isNumberedSample({ tag, className }: Element): boolean {
  return (tag === "pre" || tag === "code") && className.includes("line-numbers");
}

/** Whether a cell that is alone in its column holds numbers that count up, one a line. */
function countsLines(cell: Element): boolean {
  if (!(cell.holds & Holds.Pre) || cell.parent!.size < cell.parent!.parent!.size) return false;
  const numbers = cell.rawText.trim().split(/\s*\n\s*/).map(Number);
  return numbers.length > 1 && numbers.every((number, at) => number === numbers[0] + at);
}

/** The sample with every space and line, without line numbers and buttons. */
export function codeText(sample: Element): string {
  let text = "";
  /** A line element has ended, so more text starts a new line, unless a line break is written anyway. */
  let lineEnded = false;
  let atLineStart = true;
  const preformatted = (element: Element) =>
    PREFORMATTED.has(element.tag) || element.tag === "code" || element.is(Hint.Line);

  function write(piece: string): void {
    if (piece === "") return;
    if (lineEnded && piece[0] !== "\n") text += "\n";
    text += piece;
    lineEnded = false;
    atLineStart = piece[piece.length - 1] === "\n";
  }

  function visit(parent: Element, verbatim: boolean): void {
    // Outside `pre`, the source's own line ends and indentation between lines are not shown.
    const laidOut = !verbatim && (parent.holds & (Holds.Block | Holds.Break)) !== 0;
    const spansAreLines = parent.tag === "pre" && parent.children.length > 1 && parent.children.every(isNamedSpan);
    let afterBox = false;
    for (const child of parent.children) {
      if (child === "\n" && afterBox && !lineEnded) continue;
      afterBox = typeof child !== "string" && BLOCKS.has(child.tag);
      if (typeof child === "string") write(laidOut ? child.replace(/\n[ \t]*/g, "") : child);
      else if (child.tag === "br") write("\n");
      else if (isPartOfCode(child) && !((atLineStart || lineEnded) && linksToItsLine(child))) {
        if (BLOCKS.has(child.tag) || child.is(Hint.Line) || spansAreLines) {
          visitLine(child, verbatim || preformatted(child));
        } else visitMarked(child, verbatim);
      }
    }
  }

  /** Without their marks, a removed line would read as current and a power as a longer number. */
  function visitMarked(element: Element, verbatim: boolean): void {
    if (element.tag === "span" && element.attributes.length === 0) return visit(element, verbatim);
    if (/^(?:del|s|strike)$/.test(element.tag) && !(element.holds & (Holds.Break | Holds.Block))) {
      return write(struck(element));
    }
    const isPower = element.tag === "sup" && /^[-−]?\w+$/.test(element.textStart(20));
    write(isPower ? "^" : element.get("data-code-marker") ?? "");
    visit(element, verbatim);
  }

  function visitLine(line: Element, verbatim: boolean): void {
    if (lineEnded || (!atLineStart && BLOCKS.has(line.tag))) write("\n");
    const before = text.length;
    if (isRemovedLine(line)) write(struck(line));
    else visit(line, verbatim);
    // An empty line element is a blank line; any other empty element adds none.
    lineEnded ||= !atLineStart || (text.length === before && line.is(Hint.Line));
  }

  visit(sample, PREFORMATTED.has(sample.tag));
  return withoutBlankEnds(text.replaceAll("\u00a0", " "));
}

function struck(element: Element): string {
  return element.rawText.replace(/\S(?:.*\S)?/g, "~~$&~~");
}

/** A line of a change whose minus sign comes from a style sheet. */
function isRemovedLine(line: Element): boolean {
  return line.className.length > 4 && / (?:del|diff remove)(?: |$)/.test(line.className) &&
    !(line.holds & Holds.Gutter) && !line.textStart(80).trimStart().startsWith("-");
}

/** Some editors write each paragraph of a sample as a span with an id, and nothing between them. */
function isNamedSpan(node: Node): boolean {
  return typeof node !== "string" && node.tag === "span" && node.id !== "";
}

function linksToItsLine(link: Element): boolean {
  const number = link.tag === "a" ? /#(?:l|n|line-?)?(\d+)$/i.exec(link.get("href")?.slice(-40) ?? "")?.[1] : undefined;
  return number !== undefined && link.textStart(20).trim() === number;
}

function isPartOfCode(element: Element): boolean {
  if (element.standing === "dropped" || element.tag === "button") return false;
  if (element.get("aria-hidden") === "true" && /^[\s\d]*\d\s*$/.test(element.textStart(20))) return false;
  if (element.is(Hint.Aside) && isTooltip(element)) return false;
  if (element.hints === 0 && element.style === 0 && element.tag !== "td") return true;
  if (
    element.looks(Style.ReaderOnly) || element.is(Hint.Control) ||
    (element.looks(Style.Hidden) && element.tag !== "code")
  ) return false;
  return !isGutter(element);
}

function withoutBlankEnds(text: string): string {
  const first = text.search(/\S/);
  if (first < 0) return "";
  const end = text.indexOf("\n", text.trimEnd().length);
  return text.slice(text.lastIndexOf("\n", first) + 1, end < 0 ? undefined : end);
}

/** The language that the sample, the `code` in it or a wrapper around it declares. */
export function codeLanguage(sample: Element): string | undefined {
  const candidates = [sample.find(({ tag }) => tag === "code"), sample];
  for (let at = sample.parent; at && candidates.length < 5 && at.size < sample.size + 60; at = at.parent) {
    candidates.push(at);
  }
  for (const element of candidates) {
    if (!element) continue;
    const written = element.get("data-language") ?? element.get("data-lang") ?? element.get("language") ??
      element.get("data-code-language") ?? element.get("data-enlighter-language") ?? element.get("syntax") ??
      LANGUAGE.exec(element.className)?.[1] ??
      /^(?:hljs|rust|code) ([a-z+#]+)(?: literal-block)?$/.exec(element.className)?.[1] ??
      ((element === sample || element.tag === "code") &&
          !/^(?!go|js|ts|sh|py|rb)[a-z]{2}(?:-|$)/.test(element.get("lang") ?? "")
        ? element.get("lang")
        : undefined);
    const language = written?.toLowerCase();
    if (language && /^[\w+#.-]{1,30}$/.test(language) && !NO_LANGUAGE.test(language)) return language;
  }
}
