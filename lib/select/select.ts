import { Judge } from "../judge/judge.ts";
import { estimateTokens, loadTokenCounter } from "../text/tokens.ts";
import { answer } from "./answer.ts";
import type { Ask } from "./choice.ts";
import { promisingLinks } from "./hints.ts";
import { list, listMain } from "./listing.ts";
import { namesMissingFrom } from "./missing.ts";
import type { SelectOptions } from "./options.ts";
import { outline, topHeadings } from "./outline.ts";
import { byPage, type PagePassage, pagePassages } from "./page_passages.ts";
import type { Size } from "./parsed_page.ts";
import type { PassageSizes } from "./passages.ts";
import { printerFor } from "./printer.ts";
import { fragmentRanges, inScope, whyNothingInScope, within } from "./scope.ts";
import type { Reading, Selection, Sources } from "./selection.ts";
import { versionRangeIn, withinVersions } from "./version_range.ts";

const PASSTHROUGH_TOKENS = 2000;
/** No real text has more characters to a token, so a longer page need not be counted to know that it is not short. */
const MOST_CHARACTERS_A_TOKEN = 7;
/** Long enough for Jev's requests to leave, so that the pages are counted while it thinks. */
const IDLE_AFTER_MS = 40;

type Cutter = (sizes?: PassageSizes) => PagePassage[];

/** Chooses what to print of the pages, in the way that the questions and options ask for. */
export async function select(sources: Sources, asks: Ask[], options: SelectOptions): Promise<Selection> {
  const { pages, isOne } = sources;
  if (isOne && pages[0].document.blocks.length === 0) {
    return { status: "empty", explanation: "the page has no text; its content may load separately or in a frame" };
  }
  /** How many passages the last cut gave, in scope or not. */
  let total = 0;
  const cut: Cutter = (sizes) => {
    total = 0;
    return pages.flatMap((page) => {
      const all = pagePassages(page, sizes);
      total += all.length;
      if (page.fragment) {
        for (const one of within(all, fragmentRanges(page.document, page.fragment))) one.favoured = true;
      }
      return inScope(page.document, all, options);
    });
  };
  const count = await loadTokenCounter();
  const passages = cut();
  const reading = {
    pages,
    passages,
    hasOneSource: isOne,
    options,
    count,
    ...printerFor(sources, asks, options, count),
  };
  const selection = await selectIn(reading, sources, cut, asks, passages.length === total);
  if (selection.status === "no_match" && isOne) {
    const wanted = [...asks.map(({ question }) => question), options.find ?? options.section].join(" ");
    selection.outline = topHeadings(pages[0].document);
    selection.links = await promisingLinks(pages[0].document, wanted, pages[0].url);
  }
  const sizes = await sizesOf(sources);
  return {
    ...selection,
    missing: selection.missing ?? namesMissingFrom(pages, asks),
    blocks_total: total,
    blocks_kept: selection.printed?.length,
    out_tokens: count(selection.text ?? ""),
    doc_tokens: sizes.reduce((sum, { tokens }) => sum + tokens, 0),
    doc_tokens_estimated: sizes.some(({ estimated }) => estimated),
  };
}

async function selectIn(
  reading: Reading,
  sources: Sources,
  cut: Cutter,
  asks: Ask[],
  isWhole: boolean,
): Promise<Selection> {
  const { pages, passages, options } = reading;
  if (options.outline && !sources.isOne) {
    return await (await import("./contents.ts")).contents(reading, sources.documents);
  }
  if (options.find !== undefined && (passages.length > 0 || isWhole)) {
    return (await import("./find.ts")).listMatches(reading, options.find);
  }
  if (passages.length === 0) {
    const documents = pages.map(({ document }) => document);
    return { status: "no_match", explanation: isWhole ? "no document matches" : whyNothingInScope(documents, options) };
  }
  if (options.outline) return await outline(reading);
  const part = options.section !== undefined ? "the section asked for" : options.pages && "the pages asked for";
  if (asks.length === 0) return part ? list(reading, passages, part) : listMain(reading);

  const ranges = asks.map(({ question }) => versionRangeIn(question));
  const inRanges = (all: PagePassage[]): PagePassage[] => {
    const kept = new Set(
      byPage(all).flatMap(([{ document }, own]) => ranges.flatMap((range) => withinVersions(document, own, range!))),
    );
    return all.filter((passage) => kept.has(passage));
  };
  const query = asks.map(({ question }) => question).join("\n");
  const releases = ranges.every(Boolean) ? inRanges(passages) : [];
  if (releases.length > 0) {
    // Each release may hold a part of the answer.
    const narrowed = { ...reading, passages: releases, thoroughness: 2 };
    const rest = asks.map((ask, at) => ({ ...ask, question: ranges[at]!.rest }));
    const selection = inFull(narrowed, "the range of versions", false) ??
      await judged(narrowed, (sizes) => inRanges(cut(sizes)), query, rest);
    return { ...selection, notes: ["only the releases in the question's range were read", ...selection.notes ?? []] };
  }
  // What a folder gives for a question is only its likeliest documents.
  const all = sources.hasFolder
    ? undefined
    : inFull(reading, part ?? (sources.isOne ? "the page" : "the text"), isWhole);
  return all ?? await judged(reading, cut, query, asks);
}

/** All of the passages, if they are too few to be worth choosing from. */
function inFull(reading: Reading, what: string, isWhole: boolean): Selection | undefined {
  const { passages, options } = reading;
  const budget = Math.min(reading.budget, options.passthroughTokens ?? PASSTHROUGH_TOKENS);
  if (passages.reduce((sum, { text }) => sum + text.length, 0) > budget * MOST_CHARACTERS_A_TOKEN) return undefined;
  const all = list({ ...reading, budget }, passages, `${what} is short, so it is shown in full`, isWhole);
  return all.next ? undefined : all;
}

async function judged(reading: Reading, cut: Cutter, query: string, asks: Ask[]): Promise<Selection> {
  const { pages, passages, options } = reading;
  const judge = await Judge.open(query, { ...options, cache: pages.every(({ mayCache }) => mayCache) });
  const idle = setTimeout(() => reading.hasOneSource && pages[0].parsed.size().catch(() => {}), IDLE_AFTER_MS);
  try {
    return await answer(reading, (sizes) => sizes || judge.spent ? cut(sizes) : passages, asks, judge);
  } finally {
    clearTimeout(idle);
    await judge.close();
  }
}

/** Counting a folder's documents would take longer than choosing from them. */
function sizesOf({ pages, hasFolder }: Sources): Promise<Size[]> {
  return Promise.all(
    pages.map(({ parsed, document: { blocks } }) =>
      hasFolder
        ? { tokens: blocks.reduce((sum, { text }) => sum + estimateTokens(text), 0), estimated: true }
        : parsed.size()
    ),
  );
}
