import type { Document } from "../../document.ts";
import { DocumentBuilder } from "../builder.ts";
import { BlockWriter } from "./block_writer.ts";
import { clean } from "./clean.ts";
import { markMain } from "./main_content.ts";
import { measure } from "./measure.ts";
import { pageFacts, resolverFor } from "./page_facts.ts";
import { parseHtml } from "./parse_html.ts";
import { Survey } from "./survey.ts";
import { openTabs } from "./tabs.ts";
import { findTextPages } from "./text_pages.ts";
import { findPosts } from "./threads.ts";
import { unveil } from "./unveil.ts";
import { Walk } from "./walk.ts";

/** Reads a page into blocks under their headings. */
export function readHtml(html: string, baseUrl?: string): Document {
  const root = parseHtml(html);
  const survey = new Survey(root);
  unveil(survey);
  const labels = openTabs(survey);
  measure(root);
  const resolve = resolverFor(survey, baseUrl);
  const builder = new DocumentBuilder("html");
  Object.assign(builder.document, pageFacts(survey, resolve));
  clean(root);
  measure(root);
  const posts = findPosts(root);
  const isThread = posts.filter((p) => p.label).length >= 2 &&
    /forum|thread|topic|\/t\/|question|issues|comments|community|discuss/.test(baseUrl ?? "");
  if (isThread) { for (const { box, label } of posts) if (label) labels.set(box, label); }
  const main = markMain(survey, isThread ? posts : undefined);
  const spans = { left: 1_000_000 + 2 * html.length };
  const target = (link: typeof root) => resolve(link.get("href"));
  new Walk(new BlockWriter(builder), { target, ids: survey.ids, labels, textPages: findTextPages(main), spans }).run(
    root,
  );
  return builder.finish();
}
