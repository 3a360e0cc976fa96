import { Element, interned, type Node, NONE } from "../parse/element.ts";
import { formulaOf } from "./formula.ts";
import { Hint, HintReader } from "./hints.ts";
import { diagramText, standInText } from "./stand_ins.ts";
import { UNREAD, words } from "../parse/tags.ts";
import { Style } from "../style/style.ts";
import { mayGiveVerdict } from "./icons.ts";

const COLLECTED = words("a base button form frame h1 iframe input link meta noscript script table template title");
const NOTABLE = words(
  `aria-controls aria-expanded data-as data-bs-target data-cfemail data-target data-tex datetime onclick
  readonly role`,
);
const TAG_OF_ROLE = new Map([
  ["table", "table"],
  ["grid", "table"],
  ["rowgroup", "tbody"],
  ["row", "tr"],
  ["cell", "td"],
  ["gridcell", "td"],
  ["columnheader", "th"],
  ["rowheader", "th"],
  ["main", "main"],
  ["paragraph", "p"],
  ["term", "dt"],
  ["definition", "dd"],
]);

/**
 * One pass over the tree, which reads every element's hints, rewrites stand-ins as the elements they stand for, and
 * lists what later passes look for.
 */
export class Survey {
  /** The first element with each id. */
  readonly ids: Map<string, Element> = new Map();
  readonly panels: Element[] = [];
  readonly hidden: Element[] = [];
  /** Tabs and buttons that name what they show. */
  readonly switches: Element[] = [];
  /** The ids that a control's attributes mention, whose elements a click may show. */
  readonly switched: Set<string> = new Set();
  /** Icons, and items that a style sheet marks. */
  readonly icons: Element[] = [];
  /** Parts that a server streamed after the page, each with the place that was kept for it. */
  readonly streamed: { part: Element; place: Element | undefined }[] = [];
  #byTag = new Map<string, Element[]>();
  #hints = new HintReader();

  constructor(readonly root: Element, readonly scripted: boolean) {
    this.#visitChildren(root);
  }

  /** The elements of one of the collected tags, in page order. */
  all(tag: string): Element[] {
    return this.#byTag.get(tag) ?? [];
  }

  #visitChildren(parent: Element): void {
    let next: Element | undefined;
    for (let at = parent.children.length - 1; at >= 0; at--) {
      const child = parent.children[at];
      if (typeof child === "string") continue;
      child.next = next;
      if (child.tag === "sup" && next?.tag === "sub") rewriteFraction(child, next, parent.children[at + 1]);
      if (child.tag === "sup" || child.tag === "sub") noteJoined(child, parent.children.at(at + 1));
      else if (child.tag === "a" && at > 0) noteBareFootnote(child, parent.children[at - 1]);
      next = child;
    }
    for (; next; next = next.next) this.#visit(next);
  }

  #visit(element: Element): void {
    element.hints |= this.#hints.read(element);
    if (element.looks(Style.Unselectable)) element.hints |= Hint.Gutter;
    else if (element.looks(Style.Block) && element.tag === "span") element.hints |= Hint.Line;
    if (mayGiveVerdict(element)) this.icons.push(element);
    if (element.tag === "ol") unwrapItems(element);
    else if (element.tag === "svg") rewriteDiagram(element);
    else if (element.tag.length > 5 && element.tag.endsWith(":math")) element.tag = "math";
    else if (element.tag === "span" && element.looks(Style.Raised | Style.Lowered) && !isScripted(element)) {
      element.tag = element.looks(Style.Raised) ? "sup" : "sub";
    }
    if (element.classes.length > 0 && element.className.endsWith("column-summary")) gridAsTable(element);
    if (element.id !== "") this.#noteId(element);
    if (element.attributes.length > 0 ? isNotable(element) : element.tag === "select") this.#noteAttributes(element);
    if (element.is(Hint.Panel)) this.panels.push(element);
    if (element.looks(Style.Hidden | Style.Unreadable)) this.hidden.push(element);
    const { tag } = element;
    if (tag === "math" || tag === "script" || tag === "mjx-container" || element.is(Hint.Formula)) {
      if (this.#rewriteFormula(element)) return;
    }
    if (COLLECTED.has(tag)) this.#byTag.get(tag)?.push(element) ?? this.#byTag.set(tag, [element]);
    if (UNREAD.has(tag)) element.standing = "dropped";
    else if (element.children.length > 0) this.#visitChildren(element);
  }

  #noteId(element: Element): void {
    if (!this.ids.has(element.id)) this.ids.set(element.id, element);
    const number = element.looks(Style.Hidden) && /^(.*)S:([\da-f]+)$/.exec(element.id);
    if (!number) return;
    const [, prefix, suffix] = number;
    const place = this.ids.get(`${prefix}B:${suffix}`) ?? this.ids.get(`${prefix}P:${suffix}`);
    this.streamed.push({ part: element, place });
  }

  #noteAttributes(element: Element): void {
    const shown = standInText(element);
    if (shown) Object.assign(element, { tag: "span", children: [shown], attributes: NONE });
    if (element.is(Hint.Tab) || element.has("aria-controls") || element.has("aria-expanded")) {
      this.switches.push(element);
    }
    const href = element.tag === "a" ? element.get("href") : undefined;
    const target = element.get("onclick") ?? element.get("data-target") ?? element.get("data-bs-target") ??
      (href && /^#|^javascript:/.test(href) ? href : undefined);
    if (target) { for (const id of target.match(/[\w-]+/g) ?? []) this.switched.add(id); }
    if (element.tag !== "div" && element.tag !== "span" && element.tag !== "p") return;
    const role = element.get("role");
    if (role === "heading" && element.elements.some(({ tag }) => tag === "p")) return;
    if (role === "heading") element.tag = interned("h" + (/^[1-6]$/.exec(element.get("aria-level") ?? "")?.[0] ?? 2));
    else if (role !== undefined) element.tag = TAG_OF_ROLE.get(role) ?? element.tag;
    else if (element.get("data-as") === "p") element.tag = "p";
  }

  #rewriteFormula(element: Element): boolean {
    const formula = formulaOf(element);
    if (formula === undefined) return false;
    const displayed = element.tag === "div" || /^(?:block|true)$/.test(element.get("display") ?? "");
    element.tag = displayed ? "div" : "span";
    element.children = [formula];
    element.attributes = NONE;
    element.hints = Hint.Formula;
    element.style = 0;
    return true;
  }
}

/** Whether an element has any attribute that the survey acts on. Most have only an address or a style. */
function isNotable({ tag, attributes, hints }: Element): boolean {
  for (let at = 0; at < attributes.length; at += 2) {
    if (attributes[at] === "href" ? /^[#j]/.test(attributes[at + 1]) : NOTABLE.has(attributes[at])) return true;
  }
  return tag === "select" || (hints & Hint.Tab) !== 0;
}

function noteJoined(script: Element, after: Node | undefined): void {
  if (typeof after === "string" && (script.tag === "sup" ? /^[a-z\d]/i : /^\d/).test(after)) {
    script.style |= Style.Joined;
  }
}

/** A number that links within the page and touches the word before it is raised by a style sheet. */
function noteBareFootnote(link: Element, before: Node): void {
  const text = link.children.at(0);
  if (typeof before !== "string" || typeof text !== "string" || text.length > 3 || !/^\d+$/.test(text)) return;
  if (link.get("href")?.[0] === "#" && /[\p{L}\d.,]/u.test(before.slice(-1))) link.hints |= Hint.Footnote;
}

/** Whether a tag around or within an element already raises or lowers it. */
function isScripted({ parent, children }: Element): boolean {
  return [parent!, ...children].some((near) => typeof near !== "string" && (near.tag === "sup" || near.tag === "sub"));
}

/** A raised and a lowered number around a slash. A space keeps it from the whole number before it. */
function rewriteFraction(above: Element, below: Element, between: Node): void {
  if ((between !== "/" && between !== "⁄") || !/^\d+$/.test(above.rawText + below.rawText)) return;
  above.tag = below.tag = "span";
  above.children = [" ", ...above.children];
}

/** Items count on through the boxes that wrap them. */
function unwrapItems(list: Element): void {
  const isWrapper = (node: Node): node is Element =>
    typeof node !== "string" && (node.tag === "div" || node.tag === "span") && node.attributes.length === 0 &&
    node.id === "" && node.elements.some(({ tag }) => tag === "li");
  if (!list.children.some(isWrapper)) return;
  const children = list.children.flatMap((child) => isWrapper(child) ? child.children : [child]);
  list.children = NONE;
  for (const child of children) list.append(child);
}

function rewriteDiagram(drawing: Element): void {
  const text = diagramText(drawing);
  if (text) Object.assign(drawing, { tag: "div", children: [text], standing: "peripheral" });
}

/** Javadoc writes a table as one run of cells, of which the first are the header. */
function gridAsTable(grid: Element): void {
  const cells = grid.elements;
  const width = cells.findIndex((cell) => !cell.className.includes("table-header"));
  if (width < 1) return;
  grid.tag = "table";
  grid.children = NONE;
  for (const [at, cell] of cells.entries()) {
    if (at % width === 0) grid.append(new Element("tr"));
    cell.tag = at < width ? "th" : "td";
    (grid.children.at(-1) as Element).append(cell);
  }
}
