import { isCode } from "./code.ts";
import { codeText } from "./code_text.ts";
import { standsApart } from "./word_gaps.ts";
import { collapse, type Element, GAP } from "../parse/element.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";
import { listMarkers } from "./list_markers.ts";
import { isTooltip } from "../survey/stand_ins.ts";
import { BLOCKS, words } from "../parse/tags.ts";
import { Style } from "../style/style.ts";

/** Stands for `<br>` until whitespace is collapsed. The parser lets no carriage return through. */
export const LINE_BREAK = "\r";

const CODE = words("code tt samp");
const STRUCK = words("del s strike");
const SAYS_NOTHING = /^(?:image|img|photo|picture|icon|logo|avatar|thumbnail|[\w ().-]+\.(?:png|jpe?g|gif|svg|webp))$/i;

/** What inline text needs from the block that it is written into. */
export interface InlineContext {
  /** A link's absolute target. Without it, as in headings, links and code are plain text. */
  target?: (link: Element) => string | undefined;
  /** Is told of every element that a fragment can lead to, and of every link within the page. */
  meet?: (element: Element) => void;
  /** Takes the code samples of several lines, which cannot stand in a line. */
  samples?: Element[];
}

/** The content of an element as one line. */
export function lineOf(element: Element, context: InlineContext = {}): string {
  return collapse(childrenText(element, context));
}

/** A run of text, with its line ends as breaks where its element shows them. */
export function shownLines(text: string, parent: Element): string {
  return parent.looks(Style.KeepsLines) ? text.replaceAll("\n", LINE_BREAK) : text;
}

function childrenText(parent: Element, context: InlineContext): string {
  const markerOf = parent.tag === "ul" || parent.tag === "ol" ? listMarkers(parent) : undefined;
  const { children } = parent;
  let text = "";
  for (let at = 0; at < children.length; at++) {
    const child = children[at];
    if (typeof child === "string") text += shownLines(child, parent);
    else if (markerOf && child.tag === "li" && child.size > 0) text += ` ${markerOf(child)}${lineOf(child, context)} `;
    else text += inlineText(child, context);
  }
  return text;
}

/** An element as part of a line, with its whitespace not yet collapsed. */
export function inlineText(element: Element, context: InlineContext): string {
  if (element.id !== "" || element.tag === "a") context.meet?.(element);
  if (element.standing === "dropped") return element.tag === "svg" ? drawingLabel(element) : "";
  if (element.looks(Style.Hidden)) return ` ${asHidden(collapse(markedText(element, { meet: context.meet })))}${GAP}`;
  const text = markedText(element, context);
  return BLOCKS.has(element.tag) ? ` ${text} ` : standsApart(element) ? GAP + text + GAP : text;
}

/** Labels text that a reader cannot see. Its own brackets cannot end the label. */
export function asHidden(text: string): string {
  return text && `[hidden: ${text.replace(/[[\]\\]/g, "\\$&")}]`;
}

/** An element's own text, with the marks that its tag or style stands for. */
export function markedText(element: Element, context: InlineContext): string {
  const { tag } = element;
  if (tag === "br") return LINE_BREAK;
  if (tag === "img") return altText(element);
  // AsciiDoc names a note's kind only in its icon.
  if (tag === "i" && element.size === 0 && element.parent!.className === "icon") return element.get("title") ?? "";
  if (tag === "input") return element.get("type") === "checkbox" ? checkbox(element) : "";
  if (context.samples && isCode(element)) {
    const code = codeText(element);
    if (!code.includes("\n")) return inBackticks(code);
    context.samples.push(element);
    return "";
  }
  if (CODE.has(tag) && context.target) return inlineCode(element, context);
  const text = childrenText(element, context);
  if (tag === "a") {
    const target = context.target?.(element);
    if (target) return around(text, (label) => asLink(label, target));
    // A style sheet raises this footnote's number.
    return element.is(Hint.Footnote) && /^\d+$/.test(text) && element.parent!.tag !== "sup" ? "^" + text : text;
  }
  if (tag === "sup" || tag === "sub") return around(text, (script) => scripted(script, element));
  if (isStruck(element)) return around(text, (struck) => `~~${struck}~~`);
  if (element.is(Hint.Aside) && isTooltip(element)) return around(text, (tip) => ` (${tip})`);
  if (tag === "cite" && text.endsWith(":")) return text + " ";
  if (tag === "q") return around(text, (quote) => `“${quote}”`);
  return tag === "rt" ? `(${text})` : text;
}

export function isStruck(element: Element): boolean {
  return STRUCK.has(element.tag) || element.looks(Style.Struck);
}

export function asLink(label: string, target: string): string {
  return `[${collapse(label)}](${target})`;
}

/** Marks text, leaving the whitespace at its ends outside the marks. */
function around(text: string, mark: (core: string) => string): string {
  const core = text.trim();
  if (core === "" || core === "\u200b") return text;
  const start = text.length - text.trimStart().length;
  return text.slice(0, start) + mark(core) + text.slice(start + core.length);
}

function inlineCode(code: Element, context: InlineContext): string {
  const text = childrenText(code, { meet: context.meet });
  const link = code.holds & Holds.Link
    ? code.find((inner) => inner.tag === "a" && inner.size === code.size)
    : undefined;
  const target = link && context.target?.(link);
  return around(text, (core) => target ? asLink(inBackticks(core), target) : inBackticks(core));
}

function inBackticks(code: string): string {
  if (!code.includes("`")) return code && "`" + code + "`";
  const fence = "`".repeat(code.match(/`+/g)!.reduce((longest, run) => Math.max(longest, run.length), 0) + 1);
  return `${fence} ${code} ${fence}`;
}

function scripted(text: string, element: Element): string {
  // Ordinals, trade marks and bracketed references cannot be misread.
  if (element.tag === "sup" && /^(?:st|nd|rd|th|[®™©*†‡]+|\[.*[\])])$/s.test(text)) return text;
  const mark = element.tag === "sup" ? "^" : "_";
  if (element.looks(Style.Joined)) return `${mark}(${text})`;
  return /^[-+−]?[\p{L}\p{N}.,]+[-+−]?$|^\(.*\)$|^.$/u.test(text) ? mark + text : `${mark}(${text})`;
}

function altText(image: Element): string {
  const alt = image.get("alt")?.trim();
  return !alt || SAYS_NOTHING.test(alt) || /avatar/i.test(image.className) ? "" : ` ${alt} `;
}

/** A drawing that is declared an image has a description as one does, unless it is the icon of a link or a heading. */
function drawingLabel(drawing: Element): string {
  if (
    drawing.get("role") !== "img" || drawing.has("aria-hidden") ||
    drawing.closest(({ tag }) => /^(?:a|button|h\d)$/.test(tag))
  ) return "";
  return ` ${drawing.get("aria-label") ?? drawing.find(({ tag }) => tag === "title")?.rawText ?? ""} `;
}

/** A task list's box. Others are controls, or open menus. */
function checkbox(input: Element): string {
  if (!input.has("disabled") && !/^(?:li|td)$/.test(input.parent!.tag)) return "";
  return input.has("checked") ? "[x] " : "[ ] ";
}
