import type { Element, Node } from "../parse/element.ts";
import { BLOCKS, PREFORMATTED } from "../parse/tags.ts";
import { Style } from "../style/style.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";
import { isTooltip } from "../survey/stand_ins.ts";
import { isGutter, isGutterOfNext, isNumber, lineNumbersAmong } from "./gutters.ts";

const ACTION = /^\s*(?:cop(?:y|ied)|run|try|edit|expand|collapse|show|hide|wrap|download|select|open|view)(?:[\s!]|$)/i;
/** Editors draw their lines in any order, each at its own height. */
const HEIGHT = /(?:^|[;\s])top:\s*(-?[\d.]+)|translate(?:Y\(|(?:3d)?\([^,]*,\s*)(-?[\d.]+)/;

/** The sample with every space and line, without line numbers and buttons. */
export function codeText(sample: Element): string {
  const { text, leadingNumbers } = read(sample, new Set());
  const lineNumbers = lineNumbersAmong(leadingNumbers, text);
  return lineNumbers.size === 0 ? text : read(sample, lineNumbers).text;
}

/** Also returns the elements that start a line with a number. */
function read(sample: Element, lineNumbers: Set<Element>): { text: string; leadingNumbers: Element[] } {
  let text = "";
  /** A line element has ended, so more text starts a new line, unless a line break is written anyway. */
  let lineEnded = false;
  let atLineStart = true;
  let numbersSkipped = 0;
  const leadingNumbers: Element[] = [];
  const preformatted = (element: Element) =>
    PREFORMATTED.has(element.tag) || element.tag === "code" || element.is(Hint.Line) ||
    element.looks(Style.KeepsSpaces);

  function write(piece: string): void {
    if (piece === "") return;
    if (lineEnded && piece[0] !== "\n") text += "\n";
    text += piece;
    lineEnded = false;
    atLineStart = piece[piece.length - 1] === "\n";
  }

  function visit(parent: Element, verbatim: boolean): void {
    if ((atLineStart || lineEnded) && parent !== sample && isNumber(parent)) leadingNumbers.push(parent);
    // Outside `pre`, the source's own line ends and indentation between lines are not shown.
    const laidOut = !verbatim && (parent.holds & (Holds.Block | Holds.Break)) !== 0;
    const childrenAreLines = parent.size === sample.size && holdsLines(parent);
    let afterBox = false;
    for (const child of inShownOrder(parent)) {
      if (child === "\n" && afterBox && !lineEnded) continue;
      // The parser leaves a space for the white space around blocks.
      if (
        child === " " && parent.holds & Holds.Block && !(parent.holds & Holds.OwnText) &&
        !parent.closest(({ tag }) => tag === "pre" || tag === "code")
      ) continue;
      afterBox = typeof child !== "string" && BLOCKS.has(child.tag);
      if (typeof child === "string") write(laidOut ? child.replace(/\n[ \t]*/g, "") : child);
      else if (child.tag === "br") write("\n");
      else if (lineNumbers.has(child)) numbersSkipped++;
      else if (isPartOfCode(child, sample) && !((atLineStart || lineEnded) && linksToItsLine(child))) {
        if (afterBox || child.is(Hint.Line) || childrenAreLines) {
          visitLine(child, verbatim || preformatted(child), childrenAreLines || child.is(Hint.Line));
        } else visitMarked(child, verbatim);
      }
    }
  }

  /** Without their marks, a removed line would read as current and a power as a longer number. */
  function visitMarked(element: Element, verbatim: boolean): void {
    if (element.tag === "span" && element.attributes.length === 0 && !element.looks(Style.Struck)) {
      return visit(element, verbatim);
    }
    if (
      (/^(?:del|s|strike)$/.test(element.tag) || element.looks(Style.Struck)) &&
      !(element.holds & (Holds.Break | Holds.Block))
    ) {
      return write(struck(element));
    }
    const isPower = element.tag === "sup" && /^[-−]?\w+$/.test(element.textStart(20));
    write(isPower ? "^" : element.get("data-code-marker") ?? "");
    visit(element, verbatim);
  }

  function visitLine(line: Element, verbatim: boolean, mayBeBlank: boolean): void {
    if (lineEnded || (!atLineStart && BLOCKS.has(line.tag))) write("\n");
    const [before, skipped] = [text.length, numbersSkipped];
    if (isRemovedLine(line)) write(struck(line));
    else visit(line, verbatim);
    // An empty line element is a blank line; any other empty element adds none.
    lineEnded ||= !atLineStart || (text.length === before && (mayBeBlank || numbersSkipped > skipped));
  }

  visit(sample, PREFORMATTED.has(sample.tag) || sample.looks(Style.KeepsSpaces));
  return { text: withoutBlankEnds(text.replaceAll("\u00a0", " ")), leadingNumbers };
}

function inShownOrder({ children, holds }: Element): Node[] {
  if (holds & Holds.OwnText || !(holds & (Holds.Block | Holds.Line)) || children.length < 2) return children;
  const lines: [line: Element, height: number][] = [];
  for (const child of children) {
    if (typeof child === "string") continue;
    const height = HEIGHT.exec(child.get("style") ?? "");
    if (!height) return children;
    lines.push([child, Number(height[1] ?? height[2])]);
  }
  return lines.sort((a, b) => a[1] - b[1]).map(([line]) => line);
}

/**
 * Whether the children of a sample's outermost box are its lines, which a style sheet stacks. They have no line break
 * among them, and are alike where tokens would differ.
 */
function holdsLines(box: Element): boolean {
  if (box.tag === "pre" && box.children.length > 1 && box.children.every(isNamedSpan)) return true;
  if (box.children.length < 2 || box.holds & (Holds.Break | Holds.Block | Holds.OwnText) || box.is(Hint.Line)) {
    return false;
  }
  const lines = box.elements.filter(({ tag }) => tag !== "button");
  if (
    lines.length < 2 || box.children.some((child) => typeof child === "string") || box.rawText.trim().includes("\n")
  ) {
    return false;
  }
  const [{ tag, className }] = lines, kind = className.split(" ")[0];
  if (lines.some((line) => line.tag !== tag || line.className.split(" ")[0] !== kind)) return false;
  if (/line|row/i.test(className) || lines.every(isNamedSpan)) return true;
  if (/token|hljs/.test(kind) || lines.some((line) => line.get("style")?.includes("color"))) return false;
  // A comment ends its line.
  return kind !== "" || tag === "code" || lines.every((line) => line.size === 0 || line.elements.length > 0) ||
    lines.slice(0, -1).some((line) => /(?:^|\s)(?:\/\/|#) \S/.test(line.rawText));
}

/** Some editors write each paragraph of a sample as a span with an id. */
function isNamedSpan(node: Node): boolean {
  return typeof node !== "string" && node.tag === "span" && node.id !== "";
}

function struck(element: Element): string {
  return element.shownText.replace(/\S(?:.*\S)?/g, "~~$&~~");
}

/** A line of a change whose minus sign comes from a style sheet. */
function isRemovedLine(line: Element): boolean {
  return line.className.length > 4 && / (?:del|diff remove)(?: |$)/.test(line.className) &&
    !(line.holds & Holds.Gutter) && !line.textStart(80).trimStart().startsWith("-");
}

function linksToItsLine(link: Element): boolean {
  const number = link.tag === "a" ? /#(?:l|n|line-?)?(\d+)$/i.exec(link.get("href")?.slice(-40) ?? "")?.[1] : undefined;
  return number !== undefined && link.textStart(20).trim() === number;
}

function isPartOfCode(element: Element, sample: Element): boolean {
  if (element.standing === "dropped" || (element.tag === "button" && !isToken(element, sample))) return false;
  if (element.get("aria-hidden") === "true" && /^[\s\d]*\d\s*$/.test(element.textStart(20))) return false;
  if (element.is(Hint.Aside) && isTooltip(element)) return false;
  if (element.is(Hint.Control) || element.looks(Style.ReaderOnly | Style.Hidden)) return false;
  if (element.holds & (Holds.Block | Holds.Break | Holds.Line) && element.next && isGutterOfNext(element, true)) {
    return false;
  }
  return (element.hints === 0 && element.tag !== "td") || !isGutter(element);
}

/** A button in a line of code is a name that shows its type when clicked. One at the sample's edge is a control. */
function isToken(button: Element, sample: Element): boolean {
  const box = button.parent!.closest((at) =>
    at === sample || at.tag === "code" || at.is(Hint.Line) || BLOCKS.has(at.tag)
  )!;
  if (box.is(Hint.Line)) return button.rawText.trim() !== "Copy" || box.children.at(-1) !== button;
  const { children } = button.parent!;
  const isInside = children[0] !== button && children.at(-1) !== button;
  if (box.tag === "code") return isInside || !ACTION.test(button.rawText);
  const isBesideCode = box.holds & Holds.Block ||
    (box.children.length < 10 && box.elements.some(({ tag }) => tag === "code"));
  return !isBesideCode && box.size > button.size && !ACTION.test(button.rawText);
}

function withoutBlankEnds(text: string): string {
  const first = text.search(/\S/);
  if (first < 0) return "";
  const end = text.indexOf("\n", text.trimEnd().length);
  return text.slice(text.lastIndexOf("\n", first) + 1, end < 0 ? undefined : end);
}
