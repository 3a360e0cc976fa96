import { fetchRelevant, searchCode, searchWeb } from "../../mod.ts";
import { CODE_QUESTION, codeFolders, documents, pdfOf, QUESTION } from "./inputs.ts";

/** One job, as each of the three interfaces asks for it. */
export interface Feature {
  name: string;
  args: string[];
  library(): Promise<unknown>;
  tool: { name: string; arguments: Record<string, unknown> };
}

export interface Workbench extends AsyncDisposable {
  features: Feature[];
  /** A server with SearXNG's format that finds three of the pages. */
  searchUrl: string;
}

/** Every feature, on inputs of `scale` times the usual size. Code goes under `folder`. */
export async function workbench(scale: number, folder: string): Promise<Workbench> {
  const texts = documents(300 * scale);
  const bodies: Record<string, BodyInit> = { ...texts, "page.pdf": await pdfOf(texts["page.html"]) };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { origin, pathname } = new URL(request.url);
    const results = ["page.html", "page.md", "page.txt"].map((name) => ({ url: `${origin}/${name}`, title: name }));
    if (pathname === "/search") return Response.json({ results });
    return new Response(bodies[pathname.slice(1)], {
      headers: { "content-type": pathname.endsWith(".html") ? "text/html" : "text/plain" },
    });
  });
  const site = `http://127.0.0.1:${server.addr.port}`;

  const read = (name: string, page: string, mode: { outline?: true; full?: true; find?: string } = {}): Feature => {
    const [url, flags] = [
      `${site}/${page}`,
      Object.entries(mode).map(([flag, value]) => value === true ? `--${flag}` : `--${flag}=${value}`),
    ];
    const questions = flags.length > 0 ? [] : [QUESTION];
    return {
      name,
      args: [url, ...questions, ...flags],
      library: () => fetchRelevant(url, questions, { ...mode, allowPrivate: true }),
      tool: { name: "read_page", arguments: { url, question: questions[0], ...mode } },
    };
  };
  const features: Feature[] = [
    ...Object.keys(bodies).map((page) => read(page, page)),
    read("--outline", "page.html", { outline: true }),
    read("--full", "page.html", { full: true }),
    read("--find", "page.html", { find: "lighthouse" }),
    {
      name: "search",
      args: ["search", QUESTION, "--scrape", "--filter-chunks", "--allow-private"],
      library: () => searchWeb(QUESTION, { scrape: true, filterChunks: true, allowPrivate: true }),
      tool: { name: "search_web", arguments: { query: QUESTION } },
    },
    ...Object.entries(codeFolders(folder, 50 * scale)).map(([language, root]) => ({
      name: `jg, ${language}`,
      args: ["grep", CODE_QUESTION, root],
      library: () => searchCode(CODE_QUESTION, { root }),
      tool: { name: "search_code", arguments: { question: CODE_QUESTION, root } },
    })),
  ];
  return { features, searchUrl: site, [Symbol.asyncDispose]: () => server.shutdown() };
}
