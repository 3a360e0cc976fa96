import { missingNames } from "../rank/find_names.ts";
import { namesIn } from "../rank/names.ts";
import type { Ask } from "./choice.ts";
import type { Page } from "./page_passages.ts";
import { versionRangeIn } from "./version_range.ts";

/** The names in the questions that are nowhere in the pages. `unranked` narrows them to those that no passage had. */
export function namesMissingFrom(pages: Page[], asks: Ask[], unranked?: string[]): string[] {
  const names = asks.flatMap(({ question }) => namesIn(versionRangeIn(question)?.rest ?? question));
  return [...new Set(missingNames(names.filter(({ text }) => unranked?.includes(text) ?? true), textsOf(pages)))];
}

function* textsOf(pages: Page[]): Generator<string> {
  for (const { name, document: { title, sections, blocks, furniture = [] } } of pages) {
    yield* [name, title];
    for (const { text } of blocks) yield text;
    for (const { title } of sections) yield title;
    yield* furniture;
  }
}
