import { decodeHTMLStrict } from "entities/decode";
import { type Document, sectionChain } from "../formats/document.ts";
import { counted } from "../text/counted.ts";
import { list } from "./listing.ts";
import { byPage, type Page, type PagePassage, pagePassages } from "./page_passages.ts";
import { folded } from "./sections.ts";
import type { Reading, Selection } from "./selection.ts";

/** Of a longer block, only the parts that match are printed. */
const LONGEST_WHOLE_MATCH = 3000;
/** Emphasis, escapes, powers and footnote brackets. An underscore within a word is part of a name. */
const MARKUP = /[*~^\\[\]]|(?<![\p{L}\p{N}_\\])_+|(?<!_)_+(?![\p{L}\p{N}_])/gu;
const LINE_MARKERS = /^(?:\s*(?:[-+>]|\d+[.)]|\[[ x]\])\s)+/gm;

/** Text as a reader sees it, whatever markup, entities, cell borders or hyphens it is written with. */
function asSeen(text: string): string {
  return folded(decodeHTMLStrict(text.replace(LINE_MARKERS, " "))).replace(MARKUP, "").replace(/[‐-―−]/g, "-")
    .replace(/(?<=\p{L})- ?(?=\p{L})/gu, "").replace(/[| ]+/g, " ").trim();
}

/** `--find`: every block that has a text, or a part of it, in its own words or its heading. */
export function listMatches(reading: Reading, text: string): Selection {
  const { section, pages } = reading.options;
  const all = byPage(reading.passages).flatMap(([page, own]) => section || pages ? own : withFurniture(page, own));
  // Where the text itself has marks, as `**kwargs` does, they count if they are anywhere to be found.
  const isPlain = asSeen(text) === folded(text);
  let { found, matches } = search(all, text, folded(text) ? folded : String);
  if ((matches === 0 || isPlain) && asSeen(text)) {
    const seen = search(all, text, asSeen);
    [found, matches] = [new Set([...found, ...seen.found]), Math.max(matches, seen.matches)];
  }
  if (matches === 0) {
    const lacks = reading.hasOneSource ? "the page does not have" : "no source has";
    return { status: "no_match", explanation: `${lacks} the text ${JSON.stringify(text)}` };
  }
  const blockOf = ({ page, first }: PagePassage): Document["blocks"][number] => page.document.blocks[first];
  const blocks = new Set([...found].map(blockOf));
  const shown = all.filter((one) =>
    found.has(one) || blocks.has(blockOf(one)) && blockOf(one).text.length <= LONGEST_WHOLE_MATCH
  );
  const explanation = `${counted(matches, "match")} of ${JSON.stringify(text)} in ${counted(blocks.size, "block")}`;
  return { ...list(reading, shown, explanation), matches };
}

/** Searches each page as one text, so that a match may run from one passage into the next. */
function search(
  passages: PagePassage[],
  text: string,
  normal: (text: string) => string,
): { found: Set<PagePassage>; matches: number } {
  const wanted = normal(text);
  const found = new Set<PagePassage>();
  let matches = 0;
  for (const [{ document }, own] of byPage(passages)) {
    const titled = new Set<number>();
    let whole = "";
    const ends = own.map((passage, at) => {
      const { kind, text: source } = document.blocks[passage.first];
      const body = normal(passage.text);
      const opened = sectionChain(document, passage.section).filter((one) => !titled.has(one) && titled.add(one));
      // A slice of a source holds its heading or key itself.
      const titles = opened.map((one) => normal(document.sections[one].title))
        .filter((title) => !((kind === "code" || kind === "slice") && body.includes(title)));
      const isCutInWord = own[at - 1]?.first === passage.first && /\S/.test(source[passage.part!.start - 1]);
      const piece = [...titles, body].filter(Boolean).join(" ");
      return (whole += isCutInWord || !piece ? piece : ` ${piece}`).length;
    });
    for (let start = 0, at = 0; (start = whole.indexOf(wanted, start)) >= 0; matches++) {
      while (ends[at] <= start) at++;
      start += wanted.length;
      for (found.add(own[at]); ends[at] < start;) found.add(own[++at]);
    }
  }
  return { found, matches };
}

/** A page's passages, followed by its menus and footers under a heading of their own. */
function withFurniture(page: Page, own: PagePassage[]): PagePassage[] {
  const { blocks, sections, furniture = [] } = page.document;
  if (furniture.length === 0) return own;
  const document: Document = {
    ...page.document,
    sections: [...sections, { title: "(around the content)" }],
    blocks: blocks.concat(furniture.map((text) => ({ kind: "prose", text, section: sections.length }))),
  };
  const wider = { ...page, document };
  const around = pagePassages(wider, { short: 0, joined: 0, long: 420 }).filter(({ first }) => first >= blocks.length);
  return own.map((passage) => ({ ...passage, page: wider })).concat(around);
}
