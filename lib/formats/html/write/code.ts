import type { Element } from "../parse/element.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";
import { isNumberedListing } from "./gutters.ts";
import { BLOCKS, PREFORMATTED } from "../parse/tags.ts";
import { Style } from "../style/style.ts";

const NEVER_IN_CODE = Holds.Heading | Holds.Table | Holds.Paragraph | Holds.Pre;
const LANGUAGE =
  /(?:^|\s)(?:language-|lang[-:]|mw-highlight-lang-|highlight-source-|highlight-text-|highlight-|brush:\s*|src-|sourceCode\s+)([\w+#.-]+)/;
const NO_LANGUAGE =
  /^(?:none|default|undefined|null|auto|nohighlight|plain|plaintext|wrapper|container|line|panel|js-code-block)$/;

/** Whether an element is a code sample: preformatted, a run of lines, or a table with a gutter of line numbers. */
export function isCode(element: Element): boolean {
  const { tag, holds } = element;
  if (PREFORMATTED.has(tag)) return true;
  if (tag === "code") {
    return (holds & (Holds.Block | Holds.Break)) !== 0 || standsAloneOnLines(element) ||
      (holds & Holds.Line ? element.elements.filter(isLineBox).length > 1 : false);
  }
  if (tag === "tt" && holds & Holds.Break) return true;
  if (element.looks(Style.Monospaced) && isTypedListing(element)) return true;
  if (tag === "table") return isNumberedListing(element);
  if (element.looks(Style.KeepsSpaces) && isLaidOutBySpaces(element)) return true;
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
    !(holds & (NEVER_IN_CODE | Holds.Link)) &&
    (box.is(Hint.Code) || hasPlacedLines(box) || /\u00a0[\u00a0 ]/.test(box.textStart(5000)));
}

/** A box that shows its white space, and has lines that depend on it or are set in a fixed-width font. */
function isLaidOutBySpaces(box: Element): boolean {
  const { holds } = box;
  if (holds & NEVER_IN_CODE || /^(?:h\d|[uod]l|t(?:r|body|head))$/.test(box.tag)) return false;
  if (!BLOCKS.has(box.tag) && !box.looks(Style.Block) && box.size < box.parent!.size) return false;
  if (box.looks(Style.Monospaced) || box.is(Hint.Code)) {
    return (holds & (Holds.Block | Holds.Break | Holds.Line)) !== 0 || hasLines(box);
  }
  return !(holds & (Holds.Link | Holds.Block)) && hasLines(box) &&
    /\n[ \t]+\S|\S(?: {3}|\t)/.test(box.textStart(5000).trim());
}

/** An editor places each line at its own height. */
function hasPlacedLines({ elements }: Element): boolean {
  return elements.length > 1 && elements.every((line) => /top:|translate/.test(line.get("style") ?? ""));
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
