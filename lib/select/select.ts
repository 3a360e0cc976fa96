import { Judge } from "../judge/judge.ts";
import { loadTokenCounter } from "../text/tokens.ts";
import { answer } from "./answer.ts";
import type { Ask } from "./choice.ts";
import { promisingLinks } from "./hints.ts";
import { list, listMain, listMatches } from "./listing.ts";
import { DEFAULT_MAX_TOKENS, type SelectOptions } from "./options.ts";
import { outline, topHeadings } from "./outline.ts";
import { byPage, type PagePassage, pagePassages } from "./page_passages.ts";
import type { PassageSizes } from "./passages.ts";
import { renderPassages } from "./render.ts";
import { fragmentRanges, inScope, whyNothingInScope, within } from "./scope.ts";
import type { Reading, ReadPage, Selection } from "./selection.ts";

const PASSTHROUGH_TOKENS = 2000;
/** No real text has more characters to a token, so a longer page need not be counted to know that it is not short. */
const MOST_CHARACTERS_A_TOKEN = 7;
/** Long enough for Jev's requests to leave, so that the pages are counted while it thinks. */
const IDLE_AFTER_MS = 40;

/** Chooses what to print of the pages, in the way that the questions and options ask for. */
export async function select(pages: ReadPage[], asks: Ask[], options: SelectOptions): Promise<Selection> {
  if (pages.every(({ document }) => document.blocks.length === 0)) {
    return { status: "empty", explanation: "the page has no text; its content may load separately or in a frame" };
  }
  const count = await loadTokenCounter();
  /** How many passages the last cut gave, before any was found to be out of scope. */
  let total = 0;
  const cut = (sizes?: PassageSizes): PagePassage[] => {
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
  const reading: Reading = {
    pages,
    passages: cut(),
    budget: (options.maxTokens ?? DEFAULT_MAX_TOKENS) || Infinity,
    options,
    count,
    print: (passages, whole) =>
      byPage(passages).map(([{ document }, own]) => renderPassages(document, own, { whole })).join("\n"),
    sizeOf: count,
  };
  const selection: Selection = reading.passages.length === 0
    ? { status: "no_match", explanation: whyNothingInScope(pages.map(({ document }) => document), options) }
    : await listed(reading, asks, reading.passages.length === total) ?? await judged(reading, cut, asks);
  if (selection.status === "no_match" && pages.length === 1) {
    const wanted = [...asks.map(({ question }) => question), options.find ?? options.section].join(" ");
    selection.outline = topHeadings(pages[0].document);
    selection.links = await promisingLinks(pages[0].document, wanted, pages[0].url);
  }
  const sizes = await Promise.all(pages.map(({ parsed }) => parsed.size()));
  return {
    ...selection,
    blocks_total: total,
    blocks_kept: selection.printed?.length,
    out_tokens: count(selection.text ?? ""),
    doc_tokens: sizes.reduce((sum, { tokens }) => sum + tokens, 0),
    doc_tokens_estimated: sizes.some(({ estimated }) => estimated),
  };
}

/** What needs no judge: a listing that was asked for, or all of a text that is short. */
async function listed(reading: Reading, asks: Ask[], isWhole: boolean): Promise<Selection | undefined> {
  const { passages, options } = reading;
  if (options.outline) return await outline(reading);
  if (options.find !== undefined) return listMatches(reading, options.find);
  const part = options.section !== undefined ? "the section asked for" : options.pages && "the pages asked for";
  if (asks.length === 0) return part ? list(reading, passages, part) : listMain(reading);

  const short = Math.min(reading.budget, options.passthroughTokens ?? PASSTHROUGH_TOKENS);
  if (passages.reduce((sum, { text }) => sum + text.length, 0) > short * MOST_CHARACTERS_A_TOKEN) return;
  const all = list(
    { ...reading, budget: short },
    passages,
    `${part ?? "the page"} is short, so it is shown in full`,
    isWhole,
  );
  return all.next ? undefined : all;
}

async function judged(reading: Reading, cut: (sizes?: PassageSizes) => PagePassage[], asks: Ask[]): Promise<Selection> {
  const { pages, passages, options } = reading;
  const query = asks.map(({ question }) => question).join("\n");
  const judge = await Judge.open(query, { ...options, cache: pages.every(({ mayCache }) => mayCache) });
  const idle = setTimeout(() => pages.forEach(({ parsed }) => parsed.size().catch(() => {})), IDLE_AFTER_MS);
  try {
    return await answer(reading, (sizes) => sizes || judge.spent ? cut(sizes) : passages, asks, judge);
  } finally {
    clearTimeout(idle);
    await judge.close();
  }
}
