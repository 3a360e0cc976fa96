import { chooseJudge } from "../judge/choose_judge.ts";
import { loadTokenCounter } from "../text/tokens.ts";
import type { Document } from "../formats/document.ts";
import type { LoadedPage } from "./loaded_page.ts";
import { DEFAULT_MAX_TOKENS, pageRanges, type SelectOptions } from "./options.ts";
import { charactersIn } from "./parsed_page.ts";
import { type Passage, type PassageSizes, passagesOf } from "./passages.ts";
import { selectByRank } from "./by_rank.ts";
import { promisingLinks } from "./leads.ts";
import { list, listMain, listMatches } from "./listing.ts";
import { outline, topHeadings } from "./outline.ts";
import { type BlockRange, Sections } from "./sections.ts";
import { plural, type Reading, type Selection } from "./selection.ts";

const PASSTHROUGH_TOKENS = 2000;
/** No real text has more characters to a token, so a longer page need not be counted to know that it is not short. */
const MOST_CHARACTERS_A_TOKEN = 7;

/** Chooses what to print of a page, in the way that the questions and options ask for. */
export async function select(
  page: LoadedPage,
  questions: string[],
  options: SelectOptions,
  fragment = "",
): Promise<Selection> {
  const { document } = page;
  if (document.blocks.length === 0) {
    return { status: "empty", explanation: "the page has no text; its content may load separately or in a frame" };
  }
  const count = await loadTokenCounter();
  const budget = (options.maxTokens ?? DEFAULT_MAX_TOKENS) || Infinity;
  const inSizes = (sizes?: PassageSizes): Reading => {
    const all = passagesOf(document, sizes);
    const favoured = new Set(fragment ? within(all, fragmentRanges(document, fragment)) : []);
    return {
      page,
      passages: inScope(document, all, options),
      total: all.length,
      favoured,
      budget,
      options,
      count,
      inSizes,
    };
  };
  const reading = inSizes();
  const selection = reading.passages.length > 0
    ? await selectIn(reading, questions)
    : nothingInScope(document, options);
  if (selection.status === "no_match") {
    selection.outline = topHeadings(document);
    selection.links = await promisingLinks(
      document,
      [...questions, options.find ?? options.section].join(" "),
      page.url,
    );
  }
  const { tokens, estimated } = await page.parsed.size();
  return {
    blocks_total: reading.total,
    ...selection,
    out_tokens: count(selection.text ?? ""),
    doc_tokens: tokens,
    doc_tokens_estimated: estimated,
  };
}

async function selectIn(reading: Reading, questions: string[]): Promise<Selection> {
  const { page, passages, options } = reading;
  if (options.outline) return outline(reading);
  if (options.find !== undefined) return listMatches(reading, options.find);
  const part = options.section !== undefined
    ? "the section asked for"
    : options.pages !== undefined
    ? "the pages asked for"
    : undefined;
  if (questions.length === 0) return part ? list(reading, passages, part) : listMain(reading);

  const { judge, jev, mayFallBack, reason } = await chooseJudge({
    ...options,
    baseUrl: options.jevBaseUrl,
    cache: page.mayCache,
    material: page.isPrivate ? "private" : "public",
  });
  const isWholePage = passages.length === reading.total;
  const short = Math.min(reading.budget, options.passthroughTokens ?? PASSTHROUGH_TOKENS);
  const characters = isWholePage
    ? charactersIn(page.document)
    : passages.reduce((sum, { text }) => sum + text.length, 0);
  if (characters <= short * MOST_CHARACTERS_A_TOKEN) {
    const whole = list(
      { ...reading, budget: short },
      passages,
      `${part ?? "the page"} is short, so it is shown in full`,
      isWholePage,
    );
    if (!whole.next) {
      await jev?.close();
      return whole;
    }
  }
  if (!jev) return selectByRank(reading, questions, judge === "words" ? "words" : "local", reason);
  return (await import("./by_jev.ts")).selectByJev(reading, questions, jev, mayFallBack);
}

function inScope(document: Document, all: Passage[], { section, pages, notes }: SelectOptions): Passage[] {
  const ranges = pages === undefined ? undefined : pageRanges(pages);
  return (section === undefined ? all : within(all, new Sections(document).find(section))).filter(({ first }) => {
    const { page = 0, note } = document.blocks[first];
    return !(note && notes === false) &&
      (!ranges || ranges.some(([from, to]) => page > 0 && page >= from && page <= to));
  });
}

function within(passages: Passage[], ranges: BlockRange[]): Passage[] {
  const wanted = new Set<number>();
  for (const [from, to] of ranges) for (let block = from; block < to; block++) wanted.add(block);
  return passages.filter(({ first }) => wanted.has(first));
}

/** A URL's fragment is an anchor, or a PDF's `page=3`. */
function fragmentRanges(document: Document, fragment: string): BlockRange[] {
  const page = Number(/^page=(\d+)/.exec(fragment)?.[1]);
  if (page) {
    return document.blocks.flatMap((block, index): BlockRange[] => block.page === page ? [[index, index + 1]] : []);
  }
  const sections = new Sections(document);
  const section = sections.withAnchor(fragment);
  return section === undefined ? [] : [sections.ranges[section]];
}

function nothingInScope({ blocks }: Document, { section, pages }: SelectOptions): Selection {
  const lastPage = blocks.findLast((block) => block.page)?.page;
  const explanation = pages !== undefined
    ? lastPage
      ? `there is no such text on pages ${pages}; the PDF's text runs to ${plural(lastPage, "page")}`
      : "only a PDF has pages"
    : section !== undefined
    ? `the page has no section ${JSON.stringify(section)}`
    : "the page has only notes, which --no-notes leaves out";
  return { status: "no_match", explanation };
}
