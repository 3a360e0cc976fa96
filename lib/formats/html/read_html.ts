import type { Document } from "../document.ts";
import { DocumentBuilder } from "../builder.ts";
import { accordionItems } from "./survey/accordions.ts";
import { BlockWriter } from "./write/block_writer.ts";
import { chooseContent } from "./content/choose_content.ts";
import { clean } from "./content/clean.ts";
import type { Element } from "./parse/element.ts";
import { markFootnotes } from "./write/footnotes.ts";
import { framesNote } from "./frames.ts";
import { measure } from "./survey/measure.ts";
import { pageFacts, resolverFor } from "./page_facts.ts";
import { parseHtml } from "./parse/parse_html.ts";
import { missingPostsNote } from "./threads/missing_posts.ts";
import { Survey } from "./survey/survey.ts";
import { openTabs } from "./survey/tabs.ts";
import { findTextPages } from "./write/text_pages.ts";
import { chooseTitle } from "./content/title.ts";
import { unveil } from "./survey/unveil.ts";
import { Walk } from "./write/walk.ts";
import { wallOf } from "./wall.ts";
import { applyStyles } from "./style/apply_styles.ts";
import { settleHidden, unreadableNote } from "./survey/hidden.ts";
import { writeVerdicts } from "./survey/icons.ts";
import { furnitureText } from "./write/furniture_text.ts";
import { dropLinkLists } from "./content/link_lists.ts";

/** Above every heading. */
const TITLE_RANK = 0.5;
/** Spanned cells may repeat this many characters, and as many again as the page has. */
const SPAN_BUDGET = 1_000_000;

/**
 * Reads a page into blocks under their headings. Relative links are resolved against `baseUrl`.
 *
 * @throws {Failure} `LimitExceeded` if the page has too many elements or blocks.
 */
export function readHtml(html: string, baseUrl?: string): Document {
  const page = parseHtml(html), { root, scripted } = page;
  const styles = applyStyles(page);
  const survey = new Survey(root, scripted);
  unveil(survey);
  measure(root);
  const { labels, emptyTabsNote } = openTabs(survey);
  for (const [item, title] of accordionItems(survey)) labels.set(item, title);
  const unreadable = settleHidden(survey);
  const resolve = resolverFor(survey, baseUrl);
  const builder = new DocumentBuilder("html");
  const document = Object.assign(builder.document, pageFacts(survey, resolve));
  markFootnotes(survey);
  writeVerdicts(survey.icons);
  const dropped = clean(root, scripted);
  measure(root);

  const { main, thread } = chooseContent(survey, labels, baseUrl);
  const linkLists = dropLinkLists(root);
  const writer = new BlockWriter(builder);
  const title = chooseTitle(survey, main, document.title, labels);
  if (title && (thread || root.size > 0)) writer.heading(TITLE_RANK, title, undefined);
  const spans = { left: SPAN_BUDGET + html.length };
  const target = (link: Element) => resolve(link.get("href"));
  new Walk(writer, { target, ids: survey.ids, labels, textPages: findTextPages(main), spans }).run(root);
  const furniture = furnitureText([...dropped, ...linkLists]);
  if (furniture.length > 0) document.furniture = furniture;

  document.notes = [
    framesNote(survey, resolve),
    thread && missingPostsNote(survey, thread, resolve),
    emptyTabsNote,
    unreadableNote([...styles.erased, ...unreadable]),
    styles.cutShort && "The page has too many style rules to apply them all, so some hidden text may lack its label.",
    spans.left < 0 && "Table cells span too many rows and columns to repeat them all, so some are printed once.",
  ].filter((note): note is string => typeof note === "string");
  const wall = wallOf(document, survey, html);
  return wall ? { ...document, wall } : document;
}
