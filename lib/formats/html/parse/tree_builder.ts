import { Element, type Node } from "./element.ts";
import { BLOCKS, ENDS_PARAGRAPH, HEADINGS, TABLE_PARTS, VOID, words } from "./tags.ts";

/** Past this depth an element goes beside its parent and not inside it, as in Chrome. No text is lost. */
export const DEEPEST = 320;
/** Mere wrappers stop nesting earlier, so that a table or list after thousands of unclosed tags keeps its shape. */
const DEEPEST_WRAPPER = 200;
const WRAPPERS = words("b big center div em font i section small span strong u");

const SCOPE = words("applet caption marquee object table td template th");
const BUTTON_SCOPE = new Set([...SCOPE, "button"]);
const LIST_SCOPE = new Set([...SCOPE, "ol", "ul"]);
const CELLS = words("caption td template th");
const TABLE_SCOPE = words("table template");
const SPECIAL = new Set([...BLOCKS, ...BUTTON_SCOPE, "noscript", "select"]);
const ITEM_SCOPE = new Set([...SPECIAL].filter((tag) => tag !== "div" && tag !== "p" && tag !== "address"));
const NO_SCOPE = new Set<string>();
const FORMATTING = words("a b big code em font i nobr s small strike strong tt u");
/** The formatting that shows in our output, and so is reopened after a paragraph's end cuts it short. */
const CARRIED = words("code s strike tt");
const TABLE_FRAME = words("table tbody tfoot thead tr");
const ALLOWED_IN_TABLE = new Set([...TABLE_PARTS, "script", "style", "template"]);
const LEAVES_FOREIGN = new Set([...ENDS_PARAGRAPH, ...words("b br code em i img small span strong sub sup")]);
const HOLDS_HTML = words("annotation-xml desc foreignobject mi mn mo ms mtext title");

/**
 * Builds a tree from tags by those rules of the HTML standard that decide where text ends up: implied end tags, scopes,
 * misnested formatting, and content moved out of tables. `head` and `body` are not told apart.
 */
export class TreeBuilder {
  readonly root: Element = new Element("body");
  #open: Element[] = [this.root];
  #current: Element = this.root;
  /** How many of each tag are open, so that most end tags need no search. */
  #counts = new Map<string, number>();
  #carried: string | undefined;
  #foreignDepth = 0;
  #sampleDepth = 0;

  /** In XHTML, `/>` closes any element. */
  constructor(private xhtml: boolean) {}

  /** Whether tags are now read as SVG or MathML. */
  get inForeign(): boolean {
    return this.#foreignDepth > 0 && !HOLDS_HTML.has(this.#current.tag);
  }

  get inSample(): boolean {
    return this.#sampleDepth > 0;
  }

  get currentTag(): string {
    return this.#current.tag;
  }

  text(text: string): void {
    if (TABLE_FRAME.has(this.#current.tag) && text.trim() === "") return;
    if (this.#carried && text.trim() !== "") this.#reopen();
    this.#insert(text);
  }

  /** Leaves an empty element just here. */
  mark(tag: string): void {
    this.#current.append(new Element(tag));
  }

  start(element: Element, selfClosing: boolean): void {
    const { tag } = element;
    if (tag === "html" || tag === "body") return this.#mergeIntoRoot(element);
    if (tag === "head") return;
    if (this.#foreignDepth > 0 && LEAVES_FOREIGN.has(tag)) { while (this.inForeign) this.#pop(); }
    if (TABLE_PARTS.has(tag)) {
      if (!this.#prepareTable(tag)) return;
    } else if (ENDS_PARAGRAPH.has(tag)) this.#prepareBlock(tag);
    else if (tag === "a" || tag === "button") this.end(tag);
    else if (tag === "option" || tag === "rt" || tag === "rp") this.#close(tag, SPECIAL);
    const depth = this.#open.length;
    if (depth > DEEPEST || (depth > DEEPEST_WRAPPER && WRAPPERS.has(this.#current.tag))) this.#pop();
    // A form between a table's rows holds nothing.
    const empty = VOID.has(tag) || (tag === "form" && TABLE_FRAME.has(this.#current.tag)) ||
      (selfClosing && (this.xhtml || this.#foreignDepth > 0 || tag === "svg" || tag === "math"));
    this.#insert(element);
    if (!empty) this.#push(element);
  }

  end(tag: string): void {
    if (tag === this.#carried) this.#carried = undefined;
    if (tag === "body" || tag === "html") return;
    if (tag === this.#current.tag) this.#pop();
    else if (tag === "br") this.#insert(new Element("br"));
    else if (tag === "p") this.#close("p", BUTTON_SCOPE) || this.#insert(new Element("p"));
    else if (HEADINGS.has(tag)) [...HEADINGS].some((heading) => this.#close(heading, SCOPE));
    else if (FORMATTING.has(tag)) this.#endFormatting(tag);
    else if (tag === "table" || TABLE_PARTS.has(tag)) this.#close(tag, TABLE_SCOPE);
    // Browsers that run scripts read `noscript` as raw text, so nothing inside it can keep it open.
    else if (tag === "template" || tag === "noscript") this.#close(tag, NO_SCOPE);
    else if (tag === "form") this.#release(this.#search(tag, SCOPE));
    else this.#close(tag, tag === "li" ? LIST_SCOPE : SPECIAL.has(tag) ? SCOPE : SPECIAL);
  }

  #mergeIntoRoot({ attributes, className, id }: Element): void {
    for (let at = 0; at < attributes.length && this.root.attributes.length < 200; at += 2) {
      this.root.set(attributes[at], attributes[at + 1]);
    }
    this.root.className += " " + className;
    this.root.id ||= id;
  }

  #prepareBlock(tag: string): void {
    if (tag === "li") this.#close("li", ITEM_SCOPE);
    else if (tag === "dd" || tag === "dt") this.#close("dd", ITEM_SCOPE) || this.#close("dt", ITEM_SCOPE);
    else if (tag === "table") this.#close("table", CELLS);
    this.#close("p", BUTTON_SCOPE);
    if (HEADINGS.has(tag) && HEADINGS.has(this.#current.tag)) this.#pop();
  }

  /** Closes what a part of a table ends and opens the row it implies. False outside a table, where it is ignored. */
  #prepareTable(tag: string): boolean {
    if (!this.#counts.get("table")) return false;
    const cell = tag === "td" || tag === "th";
    for (;;) {
      const within = this.#current.tag;
      if (TABLE_SCOPE.has(within)) break;
      if (TABLE_FRAME.has(within) && (cell || (tag === "tr" && within !== "tr"))) break;
      this.#pop();
    }
    this.#carried = undefined;
    if (cell && this.#current.tag !== "tr") this.start(new Element("tr"), false);
    return true;
  }

  /** `<b><p>one</b> two</p>` ends the bold type and not the paragraph. */
  #endFormatting(tag: string): void {
    const at = this.#search(tag, SCOPE);
    if (at < 0) return;
    const formatting = this.#open[at];
    const block = this.#open[at + 1];
    if (!this.#open.some((element, depth) => depth > at && SPECIAL.has(element.tag))) return this.#popTo(at);
    this.#release(at);
    if (formatting.children.at(-1) !== block || !SPECIAL.has(block.tag) || block !== this.#current) return;
    formatting.children.pop();
    const copy = new Element(tag);
    copy.attributes = formatting.attributes;
    for (const child of block.children) copy.append(child);
    block.children = [];
    block.append(copy);
    this.#open[at - 1].append(block);
  }

  #reopen(): void {
    const element = new Element(this.#carried!);
    this.#carried = undefined;
    this.start(element, false);
  }

  #insert(node: Node): void {
    const current = this.#current;
    if (!TABLE_FRAME.has(current.tag) || (typeof node !== "string" && ALLOWED_IN_TABLE.has(node.tag))) {
      return current.append(node);
    }
    // What a table cannot hold goes in front of it.
    const table = current.closest((element) => element.tag === "table");
    if (!table?.parent) return current.append(node);
    table.parent.children.splice(table.parent.children.lastIndexOf(table), 0, node);
    if (typeof node !== "string") node.parent = table.parent;
  }

  /** The depth of the innermost open `tag` that no element of `scope` shields, or -1. */
  #search(tag: string, scope: ReadonlySet<string>): number {
    if (!this.#counts.get(tag)) return -1;
    for (let at = this.#open.length - 1; at > 0; at--) {
      if (this.#open[at].tag === tag) return at;
      if (scope.has(this.#open[at].tag)) break;
    }
    return -1;
  }

  #close(tag: string, scope: ReadonlySet<string>): boolean {
    const at = this.#search(tag, scope);
    if (at < 0) return false;
    if (tag === "p" && CARRIED.has(this.#current.tag)) this.#carried = this.#current.tag;
    this.#popTo(at);
    return true;
  }

  /** Ends an element while those inside it stay open. */
  #release(at: number): void {
    if (at > 0) this.#forget(this.#open.splice(at, 1)[0]);
  }

  #push(element: Element): void {
    this.#open.push(this.#current = element);
    this.#counts.set(element.tag, (this.#counts.get(element.tag) ?? 0) + 1);
    if (element.tag === "svg" || element.tag === "math") this.#foreignDepth++;
    else if (element.tag === "pre" || element.tag === "code") this.#sampleDepth++;
  }

  #popTo(depth: number): void {
    while (this.#open.length > depth) this.#pop();
  }

  #pop(): void {
    this.#forget(this.#open.pop()!);
  }

  #forget({ tag }: Element): void {
    this.#counts.set(tag, this.#counts.get(tag)! - 1);
    if (tag === "svg" || tag === "math") this.#foreignDepth--;
    else if (tag === "pre" || tag === "code") this.#sampleDepth--;
    this.#current = this.#open[this.#open.length - 1];
  }
}
