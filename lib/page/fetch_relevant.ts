import type { FetchOptions } from "../select/options.ts";
import { readPage } from "./read_page.ts";
import type { PageResult } from "../select/result.ts";
import { withScheme } from "./source.ts";

/**
 * Fetches a page and returns the passages that answer a question, word for word.
 *
 * A page that cannot be fetched is a result with the status `fetch_error`. The call rejects only with a `UsageError`
 * for options that cannot be meant, a `JevError` under `judge: "jev"`, or the signal's reason.
 *
 * @param url An http or https URL, or a host. It is never taken for a file.
 * @param question One question or several; none (`[]`) with `outline`, `section`, `pages`, `find` or `full`.
 *
 * @example
 * ```ts ignore
 * const result = await fetchRelevant("https://docs.python.org/3/library/functools.html", "What if maxsize is None?");
 * console.log(result.status, result.text);
 * ```
 */
export function fetchRelevant(
  url: string,
  question: string | string[] = [],
  options: FetchOptions = {},
): Promise<PageResult> {
  return readPage(url, { url: withScheme(url) }, [question].flat(), { ...options, typed: false });
}
