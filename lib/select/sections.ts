import { type Document, headingPath, sectionChain } from "../formats/document.ts";
import { escapePattern } from "../text/escape_pattern.ts";
import type { SectionHint } from "./result.ts";

/** A run of blocks: its first, and the one after its last. */
export type BlockRange = [number, number];

const MADE_UP_ANCHOR = /^section-(\d+)$/;
const LONGEST_HINT = 60;
const KEYED_FORMATS = new Set(["json", "yaml", "xml", "toml"]);

/** Finds a document's sections by name or anchor, and names them so that they can be found again. */
export class Sections {
  /** Each section's blocks, those of its subsections included. */
  readonly ranges: BlockRange[];
  #document: Document;
  #byAnchor = new Map<string, number>();

  constructor(document: Document) {
    this.#document = document;
    this.ranges = document.sections.map(() => [Infinity, 0]);
    const widen = (section: number | undefined, [from, to]: BlockRange): void => {
      if (section === undefined) return;
      const range = this.ranges[section];
      [range[0], range[1]] = [Math.min(range[0], from), Math.max(range[1], to)];
    };
    document.blocks.forEach((block, index) => widen(block.section, [index, index + 1]));
    for (let section = document.sections.length - 1; section >= 0; section--) {
      const { parent, anchor } = document.sections[section];
      widen(parent, this.ranges[section]);
      if (anchor) this.#byAnchor.set(anchor, section);
    }
  }

  /** A section's title and an anchor that leads to it and no other. One without its own gets `section-N`. */
  hint(section: number): SectionHint {
    const { anchor } = this.#document.sections[section];
    // A key such as `properties` means little by itself.
    const title = headingPath(this.#document, section).slice(KEYED_FORMATS.has(this.#document.format) ? -3 : -1).join(
      " > ",
    );
    const isOwn = anchor && this.#byAnchor.get(anchor) === section;
    return {
      title: title.length > LONGEST_HINT ? title.slice(0, LONGEST_HINT).toWellFormed().trimEnd() + "…" : title,
      anchor: isOwn ? anchor.replace(/[\s;%\p{Cc}]/gu, encodeURIComponent) : `section-${section + 1}`,
    };
  }

  /** The blocks that a name, `#anchor` or range `A..B` stands for; none if there is no such section. */
  find(wanted: string): BlockRange[] {
    // A title with an ellipsis must not pass for the range that is open at both ends.
    const named = wanted.trim() === ".." ? [] : this.#named(wanted);
    const ends = wanted.split(/\s*(?<!\.)\.\.(?!\.)\s*/);
    if (named.length > 0) return named;
    if (ends.length !== 2) return this.#withKey(wanted);
    const open: BlockRange[] = [[0, 0], [this.#document.blocks.length, this.#document.blocks.length]];
    const [from, to] = ends.map((end, at) => end.trim() === "" ? open[at] : this.#named(end)[0]);
    return from && to ? [[Math.min(from[0], to[0]), Math.max(from[1], to[1])]] : [];
  }

  /** The section that a fragment leads into. */
  #withAnchor(fragment: string): number | undefined {
    const { anchors, blocks, sections } = this.#document;
    for (const anchor of spellings(fragment)) {
      if (this.#byAnchor.has(anchor)) return this.#byAnchor.get(anchor);
      const madeUp = Number(MADE_UP_ANCHOR.exec(anchor)?.[1]) - 1;
      if (sections[madeUp] && this.hint(madeUp).anchor === anchor) return madeUp;
      if (Object.hasOwn(anchors, anchor)) return blocks[anchors[anchor]]?.section;
    }
  }

  /** The blocks that a fragment names: its section, or less where it stands at no heading. */
  atAnchor(fragment: string): BlockRange | undefined {
    const { anchors, anchorEnds, blocks } = this.#document;
    const name = spellings(fragment).find((name) => this.#byAnchor.has(name) || Object.hasOwn(anchors, name));
    const section = this.#withAnchor(fragment);
    const whole = section === undefined ? undefined : this.ranges[section];
    if (name === undefined || this.#byAnchor.has(name) || !blocks[anchors[name]]) return whole;
    const start = anchors[name];
    if (anchorEnds && Object.hasOwn(anchorEnds, name)) return [start, anchorEnds[name]];
    if (start === whole?.[0]) return whole;
    const marked = new Set(Object.values(anchors));
    let end = start + 1;
    while (end < blocks.length && blocks[end].section === section && !marked.has(end)) end++;
    return [start, end];
  }

  /** A small value has no section of its own, so its key leads to the blocks that it shares with its neighbours. */
  #withKey(wanted: string): BlockRange[] {
    const { format, blocks } = this.#document;
    const steps = wanted.trim().split(" > "), key = escapePattern(steps.pop()!);
    if (!KEYED_FORMATS.has(format) || key === "") return [];
    const written = new RegExp(`(?:^|[\\s{,])["']?${key}["']?\\s*[:=]|<${key}[\\s/>]|\\[${key}\\]`, "i");
    return blocks.flatMap(({ text, section }, at): BlockRange[] => {
      if (!written.test(text)) return [];
      const around = folded([...headingPath(this.#document, section), text].join(" "));
      return steps.every((step) => around.includes(folded(step))) ? [[at, at + 1]] : [];
    });
  }

  /** The blocks of the sections that match best: by whole title, else by anchor, else by whole words of a title. */
  #named(written: string): BlockRange[] {
    const wanted = written.trim();
    // A hint may be given back whole: "Retries #retries".
    const anchored = this.atAnchor(/(?:^|\s)#(\S+)$/.exec(wanted)?.[1] ?? "");
    if (anchored) return [anchored];
    const steps = wanted.replace(/^#+\s*/, "").split(" > ").map(folded);
    const name = steps.pop()!;
    const candidates = this.#document.sections.map(({ title }, section) => ({ title: folded(title), section })).filter(
      ({ title, section }) =>
        name !== "" && title.includes(name) &&
        steps.every((step) => headingPath(this.#document, section).some((outer) => folded(outer).includes(step))),
    );
    // "1.2" is in "v1.2" but not in "1.2.3" or "11.2", and "GET /files" is not in "GET /files/{id}".
    const asWords = new RegExp(
      `(?:^|[^a-z\\d_.]|(?<!\\d)\\.|\\bv(?=\\d))${escapePattern(name)}(?![a-z\\d_]|[.-]\\w${
        name.includes("/") ? "|/." : ""
      })`,
    );
    const exact = candidates.filter(({ title }) => title === name);
    if (exact.length > 0) return exact.map(({ section }) => this.ranges[section]);
    const byAnchor = this.atAnchor(wanted);
    if (byAnchor) return [byAnchor];
    const byWords = candidates.filter(({ title }) => asWords.test(title));
    const best = (byWords.length > 0 || /\d/.test(name) ? byWords : candidates).map(({ section }) => section);
    // A page's title often repeats the name of one of its parts.
    const enclosing = new Set(best.flatMap((section) => sectionChain(this.#document, section).slice(0, -1)));
    return best.filter((section) => !enclosing.has(section) || this.#document.sections[section].parent !== undefined)
      .map((section) => this.ranges[section]);
  }
}

/** Text as it is compared: letter case, width, kinds of quotes and spaces, and code marks do not count. */
export function folded(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[`\p{Cf}]/gu, "")
    .replace(/\s+/g, " ").trim();
}

/** GitHub adds a prefix to the anchors of what its users write. */
function spellings(fragment: string): string[] {
  return [fragment, decoded(fragment), `user-content-${decoded(fragment)}`];
}

function decoded(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}
