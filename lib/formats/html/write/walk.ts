import type { BlockWriter, Context } from "./block_writer.ts";
import { codeLanguage, isCode } from "./code.ts";
import { codeText } from "./code_text.ts";
import type { Element } from "../parse/element.ts";
import { Footnotes } from "./footnotes.ts";
import { Hint } from "../survey/hints.ts";
import { type InlineContext, inlineText, isStruck, lineOf, markedText, shownLines } from "./inline.ts";
import { listMarkers } from "./list_markers.ts";
import { Holds } from "../survey/measure.ts";
import { type TextPages, writeTextPages } from "./text_pages.ts";
import { isLayout, type SpanBudget } from "./table.ts";
import { BLOCKS } from "../parse/tags.ts";
import { writeTable } from "./write_table.ts";
import { Style } from "../style/style.ts";
import { AnchorEnds, anchorOf } from "./anchor_ends.ts";
import { isHeading, isShown, lateHeading } from "./headings.ts";

/** What the passes before the walk found out. */
export interface Plan {
  target: (link: Element) => string | undefined;
  ids: Map<string, Element>;
  /** The elements that are a section by themselves: a tab's panel under its label, a post under its author. */
  labels: Map<Element, string>;
  textPages: TextPages | undefined;
  spans: SpanBudget;
}

const DEEPEST_INDENT = 24;
const MOST_STACKED_TERMS = 12;

/** Walks the cleaned tree in reading order and writes its blocks. */
export class Walk {
  #writer: BlockWriter;
  #plan: Plan;
  #footnotes: Footnotes;
  #anchorEnds = new AnchorEnds();
  #inline: InlineContext;

  constructor(writer: BlockWriter, plan: Plan) {
    this.#writer = writer;
    this.#plan = plan;
    this.#footnotes = new Footnotes(writer, plan.ids);
    this.#inline = { target: plan.target, meet: (element) => this.#meet(element) };
  }

  run(root: Element): void {
    this.#block(root);
    this.#footnotes.tie();
    const document = this.#writer.builder.finish();
    document.anchorEnds = this.#anchorEnds.resolve(document, this.#writer.headedAnchors);
  }

  #meet(element: Element): void {
    if (element.tag === "a") this.#footnotes.meet(element);
    const name = anchorOf(element);
    if (!name) return;
    this.#writer.anchor(name);
    this.#anchorEnds.meet(name, element);
  }

  #children(parent: Element): void {
    const writer = this.#writer;
    const markerOf = parent.tag === "ul" || parent.tag === "ol" ? listMarkers(parent) : undefined;
    const { children } = parent;
    for (let at = 0; at < children.length; at++) {
      const child = children[at];
      if (typeof child === "string") {
        if (child !== " " || writer.line !== "") writer.line += shownLines(child, parent);
      } else if (child.standing === "dropped") {
        writer.line += inlineText(child, this.#inline) + (BLOCKS.has(child.tag) ? " " : "");
      } else if (child.tag === "li" && isShown(child)) this.#item(child, markerOf?.(child) ?? "- ");
      else if (child.tag === "dt" && !child.looks(Style.Hidden) && !(parent.holds & Holds.Chosen)) {
        at = this.#definition(parent, at);
      } else if (this.#isBlock(child)) this.#block(child);
      else writer.line += inlineText(child, this.#inline);
    }
  }

  #isBlock(element: Element): boolean {
    return BLOCKS.has(element.tag) || (element.holds & (Holds.Block | Holds.Chosen)) !== 0 ||
      element.standing !== "plain" ||
      this.#plan.labels.has(element) || isCode(element);
  }

  /** Runs `write` with some of the context changed. */
  #within(changes: Partial<Context>, write: () => void): void {
    const writer = this.#writer;
    const outer = writer.context;
    writer.flush();
    writer.context = { ...outer, ...changes };
    write();
    writer.flush();
    writer.context = outer;
  }

  /** Writes a section that ends with its element. Without a title, it only ends the sections opened inside it. */
  #section(title: string, anchor: string | undefined, write: () => void, minor = true): void {
    const writer = this.#writer;
    writer.flush();
    const floor = title === "" ? writer.innerLevel() : writer.subsection(title, minor ? { anchor, minor } : { anchor });
    this.#within({ floor }, write);
    writer.close(floor);
  }

  #block(element: Element): void {
    const writer = this.#writer;
    writer.flush();
    if (element.looks(Style.Hidden) && !writer.context.hidden) {
      return this.#within({ hidden: true }, () => this.#block(element));
    }
    if (element.standing === "plain") return this.#labelled(element);
    const peripheral = element.standing === "peripheral";
    const write = () => this.#labelled(element);
    if (!peripheral || element.holds & Holds.Chosen) this.#within({ peripheral }, write);
    else this.#within({ peripheral, needs: undefined }, () => this.#section("", undefined, write));
    // What follows the main content does not belong to its last section.
    if (!peripheral && writer.context.peripheral && element.holds & Holds.Heading) {
      const { floor } = writer.context;
      writer.close(floor === 0 ? 2 : floor + 1);
    }
  }

  #labelled(element: Element): void {
    const label = this.#plan.labels.get(element);
    if (label === undefined) return this.#content(element);
    const write = () => this.#section(label, anchorOf(element), () => this.#content(element));
    if (element.is(Hint.Panel)) return write();
    // A post's section is main if its text is, whatever surrounds that text.
    const { peripheral } = this.#writer.context;
    this.#writer.marker = undefined;
    this.#within(
      { peripheral: peripheral && !(element.holds & Holds.Chosen), indent: undefined, needs: undefined },
      () => {
        this.#section(
          label,
          anchorOf(element),
          () => this.#within({ peripheral }, () => this.#content(element)),
          !(element.holds & Holds.Chosen || element.standing === "main"),
        );
      },
    );
  }

  #content(element: Element): void {
    const writer = this.#writer;
    const { tag } = element;
    if (isHeading(element)) return this.#heading(element);
    this.#meet(element);
    const heading = lateHeading(element);
    if (heading) {
      for (let box = heading.parent!; box !== element; box = box.parent!) this.#meet(box);
      this.#heading(heading);
      heading.standing = "dropped";
    }
    if (this.#plan.textPages?.pages.has(element)) writeTextPages(this.#plan.textPages, element, writer);
    else if (isCode(element)) this.#code(element);
    else if (tag === "table" && !isLayout(element)) writeTable(element, writer, this.#inline, this.#plan.spans);
    else if (element.holds & Holds.Chosen) this.#children(element);
    else if (tag === "ul" || tag === "ol" || tag === "dl") {
      // A list written directly in a list belongs to the item before it.
      const nested = /^[ou]l$/.test(element.parent!.tag)
        ? { indent: (writer.context.indent ?? "").slice(0, DEEPEST_INDENT) + "  " }
        : {};
      this.#within({ needs: writer.introduction(), ...nested }, () => this.#children(element));
    } else if (element.is(Hint.Note) && !writer.context.note && element.size < 5000) this.#note(element);
    else if (tag === "details") this.#details(element);
    else if (isStruck(element)) this.#within({ struck: true }, () => this.#children(element));
    else if (tag === "a") this.#linked(element);
    else if (tag === "section" && element.parent!.tag === "section") this.#nestedSection(element);
    else if (BLOCKS.has(tag) || element.holds & Holds.Block) this.#children(element);
    else writer.line += markedText(element, this.#inline);
    writer.flush();
    this.#anchorEnds.leave(element, writer.blocks.length);
  }

  #heading(element: Element): void {
    const writer = this.#writer;
    const title = lineOf(element);
    const inner = element.find(anchorOf);
    const fresh = writer.freshAnchors.slice(-5);
    const before = fresh.includes(element.parent!.id) ? element.parent!.id : fresh.at(-1);
    this.#meetAll(element);
    if (title !== "") {
      writer.heading(Number(element.tag[1]), title, anchorOf(element) ?? (inner && anchorOf(inner)) ?? before);
    }
  }

  #meetAll(element: Element): void {
    this.#meet(element);
    element.find((inner) => this.#meet(inner));
  }

  #code(element: Element): void {
    const writer = this.#writer;
    const needs = writer.introduction();
    this.#meetAll(element);
    writer.code(codeText(element), codeLanguage(element), needs);
  }

  #item(item: Element, marker: string): void {
    const writer = this.#writer;
    if (item.holds & Holds.Chosen || this.#plan.labels.has(item)) return this.#block(item);
    writer.flush();
    if (writer.marker !== undefined) writer.introduction();
    const outer = writer.context.indent?.slice(0, DEEPEST_INDENT) ?? "";
    writer.marker = outer + marker;
    this.#within({ indent: outer + " ".repeat(marker.length) }, () => this.#content(item));
    writer.marker = undefined;
  }

  /** Writes the terms from `start` on with their definitions, and returns the place of the last. */
  #definition(list: Element, start: number): number {
    const terms: Element[] = [], definitions: Element[] = [];
    let end = start;
    for (let at = start; at < list.children.length; at++) {
      const child = list.children[at];
      if (typeof child === "string" ? child.trim() === "" : child.standing === "dropped") continue;
      if (typeof child === "string" || (child.tag === "dt" ? definitions.length > 0 : child.tag !== "dd")) break;
      (child.tag === "dt" ? terms : definitions).push(child);
      end = at;
    }
    const write = (elements: Element[]) => elements.forEach((element) => this.#block(element));
    const isTitle = (term: Element) =>
      !(term.holds & (Holds.Heading | Holds.Pre)) && !term.looks(Style.Hidden) && !isOnlyALink(term);
    // In an index, terms in a row are separate entries, and do not share the next definition.
    const isIndex = terms.length > MOST_STACKED_TERMS ||
      terms.slice(0, -1).some((term) => term.holds & Holds.Link && term.className === "");
    if (definitions.length === 0 || isIndex || !terms.every(isTitle)) write([...terms, ...definitions]);
    else {
      const named = terms.map((term) => anchorOf(term) ? term : term.find(anchorOf)).find(Boolean);
      this.#section(terms.map((term) => lineOf(term)).filter(Boolean).join(", "), named && anchorOf(named), () => {
        for (const term of terms) this.#meetAll(term);
        write(definitions);
      });
    }
    return end;
  }

  #details(element: Element): void {
    const summary = element.elements.find(({ tag }) => tag === "summary");
    if (!summary || summary.holds & (Holds.Heading | Holds.Pre) || !isShown(summary)) {
      return this.#children(element);
    }
    const title = lineOf(summary);
    summary.standing = "dropped";
    this.#section(title, anchorOf(element), () => this.#children(element));
  }

  /** A box's short first line, such as "Warning", goes with each of its other blocks. */
  #note(element: Element): void {
    const writer = this.#writer;
    const first = writer.blocks.length;
    this.#within({ note: true }, () => {
      this.#section("", undefined, () => element.tag === "details" ? this.#details(element) : this.#children(element));
    });
    const [title, ...rest] = writer.blocks.slice(first);
    if (title?.kind === "code" || !(title?.text.length < 40)) return;
    for (const block of rest) if (!block.needs?.includes(first)) block.needs = [first, ...block.needs ?? []];
  }

  #linked(link: Element): void {
    this.#writer.link = this.#plan.target(link);
    this.#children(link);
    this.#writer.flush();
    this.#writer.link = undefined;
  }

  /** Text after a subsection's end belongs to the section around it again. */
  #nestedSection(element: Element): void {
    const { builder } = this.#writer;
    const level = builder.level;
    this.#children(element);
    if (level > 0 && element.next?.tag !== "section") this.#writer.close(level + 1);
  }
}

/** A term that is a link to another page is an entry of an index, and as a title it would lose its target. */
function isOnlyALink(term: Element): boolean {
  return (term.holds & Holds.Link) !== 0 && term.prose === 0 && term.size > 0;
}
