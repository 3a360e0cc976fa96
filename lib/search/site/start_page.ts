import { Failure } from "../../io/failure.ts";
import { readDocument } from "../../formats/read.ts";
import { refreshTarget } from "../../page/load.ts";
import { allowsStoring } from "../../page/page_cache.ts";
import { wallFailure } from "../../page/refusals.ts";
import { decodeText } from "../../text/decode.ts";
import { type Loaded, settled } from "../scrape/result_page.ts";
import type { Visit } from "./visit.ts";

const MOST_REFRESHES = 2;

export interface StartPage {
  /** Where the site's address led. */
  start: URL;
  startPage: Loaded;
  /** Its source text, which shows what built the site; "" if it could not be read. */
  source: string;
}

export async function readStartPage(visit: Visit, url = visit.site.href, refreshes = 0): Promise<StartPage> {
  const file = await visit.file(url);
  if (file instanceof Failure) return { start: new URL(url), startPage: file, source: "" };
  const start = new URL(file.url);
  const contentType = isLlmsTxt(start) ? "text/markdown" : file.headers.get("content-type") ?? undefined;
  const document = await settled(readDocument(file.body, { contentType, baseUrl: start.origin + start.pathname }));
  if (document instanceof Failure) return { start, startPage: document, source: "" };
  const refresh = refreshes < MOST_REFRESHES && refreshTarget(file, { document });
  if (refresh) return readStartPage(visit, refresh, refreshes + 1);
  const startPage = document.wall
    ? wallFailure(document.wall, file.url)
    : { document, url: file.url, isPrivate: file.isPrivate, mayCache: allowsStoring(file.headers), notes: [] };
  return { start, startPage, source: decodeText(file.body) };
}

function isLlmsTxt({ pathname }: URL): boolean {
  return pathname.endsWith("/llms.txt");
}
