import type { LoadedPage } from "./loaded_page.ts";
import { type Passage, type PassageSizes, passagesOf } from "./passages.ts";

/** One of the documents to choose from. */
export interface Page extends Pick<LoadedPage, "document" | "isPrivate" | "mayCache"> {
  /** What the output calls it. */
  name: string;
  /** A logit for all its passages, from how well the page as a whole matches. */
  prior?: number;
}

/** A passage that knows its page. Lists of them that are to be ranked keep each page's together, in reading order. */
export interface PagePassage extends Passage {
  page: Page;
  /** The reader pointed at it, as with a URL's fragment. */
  favoured?: boolean;
}

export function pagePassages(page: Page, sizes?: PassageSizes): PagePassage[] {
  return passagesOf(page.document, sizes).map((passage) => Object.assign(passage, { page }));
}

/** The passages of each page, the pages in the order of their first passages. */
export function byPage(passages: PagePassage[]): [Page, PagePassage[]][] {
  return [...Map.groupBy(passages, ({ page }) => page)];
}
