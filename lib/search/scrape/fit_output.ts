import type { LinkRule } from "../../select/links.ts";
import { packPassages, REFERENCES_OF_AN_ANSWER } from "../../select/pack_passages.ts";
import type { PagePassage } from "../../select/page_passages.ts";
import { renderPassages } from "../../select/render.ts";
import { mostListed, shareOfBudget, shareOfBytes } from "../budget.ts";
import type { Search } from "../search.ts";
import type { PageText, SearchOutcome } from "../types.ts";
import { lengthOf, type ResultPage } from "./result_page.ts";

/** How many wanted passages may be passed over as too long. */
const SKIPS = 12;
/** The list of results gets this share of the budget before the pages' text does, and then whatever that leaves. */
const LIST_SHARE = 0.5;

/** The text that the output should have. */
export interface Quotation {
  pages: ResultPage[];
  /** Best first. */
  wanted: PagePassage[];
  /** The pages that would print whole if there were room. */
  unfiltered: ResultPage[];
  keepsTarget: LinkRule;
  /** The outcome with these texts for the pages. */
  outcomeWith(texts: PageText[]): SearchOutcome;
}

/** The outcome with just these passages. */
export function quoting(chosen: PagePassage[], quotation: Quotation): SearchOutcome {
  const { pages, wanted, unfiltered, keepsTarget, outcomeWith } = quotation;
  const kept = new Set(chosen);
  return outcomeWith(pages.map((page) => {
    const ownOf = (passages: PagePassage[]): PagePassage[] => passages.filter((passage) => passage.page === page);
    return {
      ...page.facts,
      content: renderPassages(page.document, ownOf(chosen), { keepsTarget }),
      chunksTotal: page.passages.length,
      chunksKept: page.passages.filter((passage) => kept.has(passage)).length,
      charsTrimmed: lengthOf(
        (unfiltered.includes(page) ? page.passages : ownOf(wanted)).filter((one) => !kept.has(one)),
      ),
      notes: page.facts.notes.concat(page.cutNote ?? []),
    };
  }));
}

/** The outcome with as much of the list and of the text as the budget holds, and the best page's best passage in any case. */
export function fitOutput(quotation: Quotation, search: Search): SearchOutcome {
  const { pages, wanted } = quotation;
  const { scrape } = search.settings;
  // Providers' excerpts never push a result off the list.
  const [listShare, shareOfList] = scrape ? [LIST_SHARE, shareOfBudget] : [1, shareOfBytes];
  const sure = scrape ? pages.flatMap((page) => wanted.find((one) => one.page === page) ?? []).slice(0, 1) : [];
  const listed = mostListed(quoting(sure, quotation), (outcome) => shareOfList(outcome, search) / listShare);
  const { chosen, references } = packPassages([...new Set([...sure, ...wanted])], {
    measure: (some) => some.length > sure.length ? shareOfBudget({ ...quoting(some, quotation), listed }, search) : 0,
    budget: 1,
    skips: SKIPS,
    guess: Math.min(wanted.length, 50),
    referenceCharacters: REFERENCES_OF_AN_ANSWER,
  });
  const outcome = quoting(chosen.concat(references), quotation);
  return { ...outcome, listed: Math.max(listed, mostListed(outcome, (longer) => shareOfList(longer, search))) };
}
