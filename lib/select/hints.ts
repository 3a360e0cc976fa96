import { rankTexts } from "../rank/rank.ts";
import { type Document, type Link, sectionChain } from "../formats/document.ts";
import { linkTarget } from "../formats/link.ts";
import type { Page, PagePassage } from "./page_passages.ts";
import type { SectionHint } from "./result.ts";
import { Sections } from "./sections.ts";

const MOST_HINTS = 5;
const LONGEST_URL = 1000;
/** A hint names the widest section around a passage that is still quick to read. */
const WIDEST_HINT_CHARACTERS = 8000;

/** The sections of the best passages that were not printed. */
export function nextSections(bestFirst: PagePassage[], printed: Set<PagePassage>, withSource: boolean): SectionHint[] {
  const sectionsOf = new Map<Page, Sections>();
  const hinted: { page: Page; section: number }[] = [];
  for (const passage of bestFirst) {
    if (hinted.length === MOST_HINTS) break;
    const { page, page: { document } } = passage;
    const chain = sectionChain(document, passage.section);
    const isCovered = hinted.some((hint) => hint.page === page && chain.includes(hint.section));
    if (printed.has(passage) || chain.length === 0 || isCovered) continue;
    if (!sectionsOf.has(page)) sectionsOf.set(page, new Sections(document));
    const isQuick = (section: number): boolean => {
      let characters = 0;
      return document.blocks.slice(...sectionsOf.get(page)!.ranges[section])
        .every((block) => (characters += block.text.length) < WIDEST_HINT_CHARACTERS);
    };
    hinted.push({ page, section: chain.find(isQuick) ?? chain.at(-1)! });
  }
  return hinted.map(({ page, section }) => ({
    ...sectionsOf.get(page)!.hint(section),
    ...withSource && { source: page.name },
  }));
}

/** The links to other pages whose text or address shares words with the question. */
export async function promisingLinks(document: Document, question: string, pageUrl = ""): Promise<Link[]> {
  const elsewhere = document.links.filter(({ url }) =>
    url.length < LONGEST_URL && url.split("#")[0] !== pageUrl.split("#")[0]
  );
  const links = [...new Map(elsewhere.map((link) => [link.url, link])).values()];
  const texts = links.map(({ text, url }) => ({ text: `${text} ${url.replace(/^\w+:\/\/[^/]*/, "")}`, headings: [] }));
  const { order, scores } = await rankTexts(question, texts, { judge: "words" });
  return order.slice(0, MOST_HINTS).filter((at) => scores[at] > 0).map((at) => ({
    text: links[at].text.slice(0, 80).toWellFormed(),
    url: linkTarget(links[at].url, undefined) ?? "",
  }));
}
