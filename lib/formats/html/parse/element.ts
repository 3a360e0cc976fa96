import { Style } from "../style/style.ts";

export type Node = Element | string;

/** What an element is to a reader of the page. A `plain` one is whatever its parent is. */
export type Standing = "plain" | "main" | "peripheral" | "dropped";

/**
 * A list with no room to spare. The engine would move the lists of a literal to its old heap once it saw some last, and
 * there they would keep each tree alive long after its page is read.
 */
function listOf<T>(...items: T[]): T[] {
  return items;
}

/** The empty list that elements share. It is never added to. */
export const NONE: never[] = listOf();

/**
 * The one copy of a name that the engine keeps for literals and keys. Such copies compare by address, and a single tag
 * or attribute name of another kind slows every comparison that meets it.
 */
export function interned(name: string): string {
  return Object.keys({ [name]: 0 })[0];
}

/** Stands between two boxes until whitespace is collapsed. It becomes a space, but not beside punctuation. */
export const GAP = "\v";
const UNSHOWN = /[\u00ad\u200b]|\v{1,8}(?=[.,;:!?)\]'"’”%](?!\w))|\v(?<=(?:[([“‘$€£]|(?<!\w)")\v{1,8})/g;

/** Whitespace as prose shows it. Soft hyphens and zero-width spaces only say where a line may break. */
export function collapse(text: string): string {
  const core = text.trim();
  if (!/[^\S ]| {2}|[\u00ad\u200b]/.test(core)) return core;
  return core.replace(UNSHOWN, "").replace(/\s{2,}|[^\S ]/g, " ").trim();
}

/** An element of the light tree, with the few measures that the passes over it fill in. */
export class Element {
  parent: Element | undefined = undefined;
  /** The next element with the same parent, once the tree is surveyed. */
  next: Element | undefined = undefined;
  children: Node[] = NONE;
  id = "";
  className = "";
  /** The names in `className`. Elements with the same `className` share one list, which can key a memo. */
  classes: readonly string[] = NONE;
  /** Names and values in turn, without `id` and `class`. A list costs far less memory than a map. */
  attributes: string[] = NONE;
  standing: Standing = "plain";
  /** What its class, id and role say it is: a set of `Hint` bits. */
  hints = 0;
  /** How it is displayed: a set of `Style` bits. */
  style = 0;
  /** What lies within it: a set of `Holds` bits. */
  holds = 0;
  /** Characters of text within, leaving out the parts that are dropped or peripheral. */
  size = 0;
  /** How many of those are in links. */
  linkSize = 0;

  constructor(public tag: string) {}

  get(name: string): string | undefined {
    const { attributes } = this;
    for (let at = 0; at < attributes.length; at += 2) if (attributes[at] === name) return attributes[at + 1];
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  /** The first value of a repeated attribute wins, as in browsers. */
  set(name: string, value: string): void {
    if (name === "class") this.className ||= value;
    else if (name === "id") this.id ||= value;
    else if (this.attributes === NONE) this.attributes = listOf(name, value);
    else if (this.attributes.length === 2) {
      this.attributes = listOf(this.attributes[0], this.attributes[1], name, value);
    } else this.attributes.push(name, value);
  }

  append(node: Node): void {
    if (typeof node !== "string") node.parent = this;
    const { children } = this;
    // Most lists stay this short, and `push` would make room for sixteen more.
    if (children === NONE) this.children = listOf(node);
    else if (children.length === 1) this.children = listOf(children[0], node);
    else if (children.length === 2) this.children = listOf(children[0], children[1], node);
    else children.push(node);
  }

  /** Whether any of these `Hint` bits is set. */
  is(hints: number): boolean {
    return (this.hints & hints) !== 0;
  }

  /** Whether any of these `Style` bits is set. */
  looks(style: number): boolean {
    return (this.style & style) !== 0;
  }

  /** Characters of text outside links. */
  get prose(): number {
    return this.size - this.linkSize;
  }

  get elements(): Element[] {
    return this.children.filter((child) => typeof child !== "string");
  }

  /** The first descendant that passes the test. */
  find(test: (element: Element) => unknown): Element | undefined {
    const { children } = this;
    for (let at = 0; at < children.length; at++) {
      const child = children[at];
      if (typeof child === "string") continue;
      const found = test(child) ? child : child.find(test);
      if (found) return found;
    }
  }

  /** The descendants that pass the test, without looking inside them. */
  findAll(test: (element: Element) => unknown, found: Element[] = []): Element[] {
    const { children } = this;
    for (let at = 0; at < children.length; at++) {
      const child = children[at];
      if (typeof child === "string") continue;
      if (test(child)) found.push(child);
      else child.findAll(test, found);
    }
    return found;
  }

  /** This element or its nearest ancestor that passes the test. */
  closest(test: (element: Element) => unknown): Element | undefined {
    return test(this) ? this : this.parent?.closest(test);
  }

  contains(other: Element): boolean {
    let at: Element | undefined = other;
    while (at && at !== this) at = at.parent;
    return at === this;
  }

  /** The standing that it has by itself or by its nearest ancestor that has one. */
  get inheritedStanding(): Standing {
    return this.closest(({ standing }) => standing !== "plain")?.standing ?? "plain";
  }

  /** The start of its text, at a cost that does not grow with the rest. */
  textStart(length: number): string {
    let text = "";
    for (let at = 0; at < this.children.length && at < length && text.length < length; at++) {
      const child = this.children[at];
      text += typeof child === "string" ? child.slice(0, length) : child.textStart(length - text.length);
    }
    return text;
  }

  /** The text within, without that of the descendants that are dropped or hidden. */
  get shownText(): string {
    let text = "";
    for (const child of this.children) {
      if (typeof child === "string") text += child;
      else if (child.standing !== "dropped" && !child.looks(Style.Hidden | Style.Unreadable)) text += child.shownText;
    }
    return text;
  }

  /** All text within, as written, whether it is shown or not. */
  get rawText(): string {
    const { children } = this;
    let text = "";
    for (let at = 0; at < children.length; at++) {
      const child = children[at];
      text += typeof child === "string" ? child : child.rawText;
    }
    return text;
  }
}
