/**
 * Returns only the passages that answer a question, word for word, from a page, a repository or a web search. Nothing
 * here prints or exits.
 *
 * @example
 * ```ts ignore
 * const result = await fetchRelevant("https://docs.python.org/3/library/functools.html", "What if maxsize is None?");
 * console.log(result.text);
 * ```
 *
 * @module
 */
export { Failure, type FailureName } from "./lib/io/failure.ts";
export type { Progress } from "./lib/io/progress.ts";
export type { Expect } from "./lib/rank/expect.ts";
export type { CommonOptions, JudgeName } from "./lib/settings/options.ts";
export type { JevUsage } from "./lib/jev/client.ts";

export { fetchRelevant, type PageSource } from "./lib/page/fetch_relevant.ts";
export { renderPage } from "./lib/page/render_page.ts";
export { selectRelevant, type TextBlock, type TextOptions } from "./lib/page/select_relevant.ts";
export type { JevThresholds } from "./lib/select/choice.ts";
export type { Links } from "./lib/select/links.ts";
export type { FetchOptions, SelectOptions } from "./lib/select/options.ts";
export type { PageResult, PageStatus, SectionHint, SourceResult } from "./lib/select/result.ts";

export { renderPacket, searchCode } from "./grep/search_code.ts";
export type * from "./grep/search_code.ts";
export { findReferences, outlineCode, renderNavigation, showDeclaration } from "./grep/navigate/navigate.ts";
export type * from "./grep/navigate/navigate.ts";

export { renderSearch, searchWeb } from "./lib/search/search_web.ts";
export type { SearchProvider } from "./lib/search/providers/all.ts";
export type { PageText, SearchOptions, SearchOutcome, SearchResult } from "./lib/search/types.ts";
