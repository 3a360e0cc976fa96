import type { Block, Section } from "../../document.ts";
import type { DocumentBuilder } from "../../builder.ts";
import { collapse } from "../parse/element.ts";
import { asHidden, asLink, LINE_BREAK } from "./inline.ts";
import { Failure } from "../../../io/failure.ts";

/** What the enclosing elements mean for the blocks within them. */
export interface Context {
  peripheral: boolean;
  hidden: boolean;
  note: boolean;
  struck: boolean;
  /** Inside a list item, the spaces under its marker. */
  indent: string | undefined;
  /** Blocks that give these their meaning: a list's introduction, a box's title. */
  needs: number[] | undefined;
  /** Headings here lie below this level, so that they cannot close the term, tab or post that holds them. */
  floor: number;
}

/** Peripheral sections lie deeper than any main one, and close when main content goes on. */
const PERIPHERAL_LEVEL = 100_000;
const HEADING_LEVELS = 7;
/** An introduction is repeated with each block that it introduces. */
const LONGEST_INTRODUCTION = 700;
/** It ends in a colon, or is a numbered caption. */
const INTRODUCES = /[:：]$|^(?:Tab(?:le|elle|leau|la)|Example|Listing|表)\s?\d/;
/** A sample this short comes along when its introduction is chosen. */
const SHORT_SAMPLE = 500;

/** Bounds the memory that ranking takes. Ten megabytes of dense documentation come to about 60,000. */
const MOST_BLOCKS = 200_000;

/** Gathers running text and writes it as blocks, with their list markers, sections and ties. */
export class BlockWriter {
  context: Context = {
    peripheral: false,
    hidden: false,
    note: false,
    struck: false,
    indent: undefined,
    needs: undefined,
    floor: 0,
  };
  /** The text of the block being gathered. */
  line = "";
  /** The marker of a list item that has no text yet. */
  marker: string | undefined;
  /** The target of a link around whole blocks, which the first of them carries. */
  link: string | undefined;
  #bareHeading = false;
  /** The anchors met since the last block or heading. */
  freshAnchors: string[] = [];
  /** The anchors that lead to a heading. */
  readonly headedAnchors: Set<string> = new Set();

  constructor(readonly builder: DocumentBuilder) {}

  get blocks(): Block[] {
    return this.builder.document.blocks;
  }

  anchor(name: string): void {
    if (name in this.builder.document.anchors) return;
    this.builder.anchor(name);
    this.freshAnchors.push(name);
  }

  /** Ends the running text. Two line breaks in a row part paragraphs. */
  flush(): void {
    const { line } = this;
    if (line === "") return;
    this.line = "";
    if (line === " ") return;
    if (!line.includes(LINE_BREAK)) return this.#paragraph(collapse(line));
    const newline = "\n" + (this.context.indent ?? "");
    let lines: string[] = [];
    for (const piece of (line + LINE_BREAK).split(LINE_BREAK).map(collapse)) {
      if (piece !== "") lines.push(piece);
      else {
        this.#paragraph(lines.join(newline));
        lines = [];
      }
    }
  }

  #paragraph(written: string): void {
    if (written === "") return;
    const { indent, struck } = this.context;
    let text = this.link && !written.includes("](") ? asLink(written, this.link) : written;
    if (struck) text = `~~${text}~~`;
    const prefix = this.marker ?? indent ?? "";
    this.link = this.marker = undefined;
    this.add(indent === undefined ? "prose" : "item", prefix + text);
  }

  code(text: string, language: string | undefined, needs: number[] | undefined): void {
    if (text === "") return;
    const index = this.add("code", text, needs);
    if (language) this.blocks[index].language = language;
    const before = this.blocks[index - 1];
    if (needs?.includes(index - 1) && text.length <= SHORT_SAMPLE) before.needs = [...before.needs ?? [], index];
  }

  add(kind: Block["kind"], text: string, needs: number[] | undefined = this.context.needs): number {
    this.#leavePeripheral();
    this.#checkSize();
    this.#bareHeading = false;
    if (this.freshAnchors.length > 0) this.freshAnchors = [];
    const block: Omit<Block, "section"> = { kind, text };
    if (needs?.length) block.needs = needs;
    if (this.context.peripheral) block.peripheral = true;
    if (this.context.hidden) block.hidden = true;
    if (this.context.note) block.note = true;
    return this.builder.add(block);
  }

  /** What a list, sample or table that starts here needs: the text that leads into it, and whatever its context needs. */
  introduction(): number[] | undefined {
    this.flush();
    const numbered = this.marker !== undefined && !this.marker.endsWith("- ");
    // An item that opens with a sample or a list shows its number on a line before it.
    const inItem = this.context.indent !== undefined && (numbered || this.marker === undefined);
    if (numbered) this.add("item", this.marker!.trimEnd());
    this.marker = undefined;
    const { needs, peripheral, hidden } = this.context;
    const last = this.blocks.at(-1);
    if (
      !last || this.#bareHeading || !!last.peripheral !== peripheral || !!last.hidden !== hidden ||
      last.text.length > LONGEST_INTRODUCTION
    ) {
      return needs;
    }
    const introduces = (last.kind === "item" && inItem) ||
      ((last.kind === "prose" || last.kind === "item") && INTRODUCES.test(last.text));
    const index = this.blocks.length - 1;
    return introduces && !needs?.includes(index) ? [...needs?.slice(-2) ?? [], index] : needs;
  }

  heading(rank: number, title: string, anchor: string | undefined): void {
    this.#open(this.#floor + rank, title, { anchor });
  }

  /** Opens a section inside the current one, whatever that is, and returns its level. */
  subsection(title: string, details: Pick<Section, "anchor" | "minor">): number {
    const level = this.innerLevel();
    this.#open(level, title, details);
    return level;
  }

  /** A level below every open section. */
  innerLevel(): number {
    this.#leavePeripheral();
    return Math.max(this.builder.level, this.#floor) + HEADING_LEVELS;
  }

  close(level: number): void {
    this.flush();
    this.builder.close(level);
  }

  get #floor(): number {
    return Math.max(this.context.floor, this.context.peripheral ? PERIPHERAL_LEVEL : 0);
  }

  #open(level: number, title: string, details: Pick<Section, "anchor" | "minor">): void {
    this.#leavePeripheral();
    const number = this.marker?.trimStart().replace("- ", "") ?? "";
    this.marker = undefined;
    // Closing an empty section adds a block, so the anchors of this heading are set after that.
    this.builder.close(level);
    for (const name of this.freshAnchors.splice(0)) {
      this.builder.document.anchors[name] = this.blocks.length;
      this.headedAnchors.add(name);
    }
    if (details.anchor) this.headedAnchors.add(details.anchor);
    const shown = this.context.hidden ? asHidden(number + title) : number + title;
    this.builder.heading(level, shown, this.context.peripheral ? { ...details, peripheral: true } : details);
    this.#bareHeading = true;
    this.#checkSize();
  }

  #checkSize(): void {
    const { blocks, sections } = this.builder.document;
    if (blocks.length + 2 * sections.length <= MOST_BLOCKS) return;
    throw new Failure(
      "LimitExceeded",
      `The page has more than the limit of ${MOST_BLOCKS} blocks, where a heading counts as two.`,
    );
  }

  #leavePeripheral(): void {
    if (this.#floor < PERIPHERAL_LEVEL) this.builder.close(PERIPHERAL_LEVEL);
  }
}
