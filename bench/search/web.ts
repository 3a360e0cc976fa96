import { withoutLinkTargets } from "../../lib/formats/link.ts";
import { readDocument } from "../../lib/formats/read.ts";
import { renderPassages } from "../../lib/select/render.ts";
import { type PageCase, servePages } from "../support/page_set.ts";

/** How to start the product. */
export interface Product {
  command: string[];
  env: Record<string, string>;
}

export interface SavedPage {
  url: string;
  title: string;
  /** The start of its first paragraph, which is the same for every question. */
  content: string;
  /** Its main text without link targets; "" for JSON, which webctl does not take for a page. */
  text: string;
}

export interface Web extends AsyncDisposable {
  /** A server with SearXNG's format. Under `/stalled` the second result never answers; under `/silent` nothing does. */
  searchUrl: string;
  pageOf(item: PageCase): SavedPage;
  /** The question's page and two others, which vary with the question. Its own is first, second and third in turn. */
  resultsFor(item: PageCase): SavedPage[];
}

export async function serveWeb(folder: string, cases: PageCase[]): Promise<Web> {
  const site = servePages(folder);
  const pages = new Map<string, SavedPage>();
  for (const name of new Set(cases.map(({ page }) => page))) pages.set(name, await describe(`${site.url}/${name}`));
  const results = new Map(cases.map((item, at) => {
    const others = [...pages].filter(([name]) => name !== item.page).map(([, page]) => page);
    const drawn = [5 * at, 11 * at + 3].flatMap((place) => others.splice(place % others.length, 1));
    return [item.question, drawn.toSpliced(at % 3, 0, pages.get(item.page)!)];
  }));

  const closing = Promise.withResolvers<Response>();
  const search = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { origin, pathname, searchParams } = new URL(request.url);
    if (pathname.startsWith("/silent")) return closing.promise.then((response) => response.clone());
    const found = results.get(searchParams.get("q")!)?.map(({ url, title, content }) => ({ url, title, content })) ??
      [];
    if (pathname.startsWith("/stalled")) found[1].url = `${origin}/silent`;
    return Response.json({ results: found });
  });
  return {
    searchUrl: `http://127.0.0.1:${search.addr.port}`,
    pageOf: ({ page }) => pages.get(page)!,
    resultsFor: ({ question }) => results.get(question)!,
    async [Symbol.asyncDispose]() {
      closing.resolve(new Response(""));
      await Promise.all([search.shutdown(), site[Symbol.asyncDispose]()]);
    },
  };
}

async function describe(url: string): Promise<SavedPage> {
  const response = await fetch(url);
  const contentType = response.headers.get("content-type")!;
  const document = await readDocument(new Uint8Array(await response.arrayBuffer()), { contentType, baseUrl: url });
  const main = document.blocks.flatMap((block, at) => block.peripheral ? [] : [{ first: at, last: at, text: "" }]);
  const paragraphs = document.blocks.map(({ text }) => withoutLinkTargets(text));
  return {
    url,
    title: document.title || url,
    content: (paragraphs.find((text) => text.length > 150) ?? "").slice(0, 200),
    text: document.format === "json" ? "" : withoutLinkTargets(renderPassages(document, main)),
  };
}
