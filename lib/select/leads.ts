import { rankTexts } from "../rank/rank.ts";
import { type Document, type Link, sectionChain } from "../formats/document.ts";
import { linkTarget } from "../formats/link.ts";
import type { Passage } from "./passages.ts";
import type { SectionHint } from "./result.ts";
import { Sections } from "./sections.ts";

const MOST_LEADS = 5;
/** A lead names the widest section around a passage that is still quick to read. */
const WIDEST_LEAD_CHARACTERS = 8000;

/** The sections of the best passages that were not printed. */
export function nextSections(document: Document, bestFirst: Passage[], printed: Set<Passage>): SectionHint[] {
  const sections = new Sections(document);
  const isQuick = (section: number): boolean => {
    let characters = 0;
    return document.blocks.slice(...sections.ranges[section]).every((block) =>
      (characters += block.text.length) < WIDEST_LEAD_CHARACTERS
    );
  };
  const leads = new Set<number>();
  for (const passage of bestFirst) {
    if (leads.size === MOST_LEADS) break;
    const chain = sectionChain(document, passage.section);
    if (printed.has(passage) || chain.length === 0 || chain.some((section) => leads.has(section))) continue;
    leads.add(chain.find(isQuick) ?? chain.at(-1)!);
  }
  return [...leads].map((section) => sections.hint(section));
}

/** The links to other pages whose text or address shares words with the question. */
export async function promisingLinks(document: Document, question: string, pageUrl = ""): Promise<Link[]> {
  const elsewhere = document.links.filter(({ url }) => url.split("#")[0] !== pageUrl.split("#")[0]);
  const links = [...new Map(elsewhere.map((link) => [link.url, link])).values()];
  const texts = links.map(({ text, url }) => ({ text: `${text} ${url.replace(/^\w+:\/\/[^/]*/, "")}`, headings: [] }));
  const { order, scores } = await rankTexts(question, texts, { judge: "words" });
  return order.slice(0, MOST_LEADS).filter((at) => scores[at] > 0).map((at) => ({
    text: links[at].text.slice(0, 80).toWellFormed(),
    url: linkTarget(links[at].url, undefined) ?? "",
  }));
}
