import { gzipSync } from "node:zlib";
import { fetchRelevant, findReferences, outlineCode, searchCode, searchWeb, showDeclaration } from "../../mod.ts";
import { codeFolders, documentFolder, documents, docxOf, pdfOf, QUESTIONS } from "./inputs.ts";

/** One request, as each of the three interfaces makes it. */
export interface Request {
  args: string[];
  library(): Promise<unknown>;
  tool: { name: string; arguments: Record<string, unknown> };
}

export interface Feature {
  name: string;
  /** Each turn asks something new of the same input, where the feature takes a question or a name. */
  request(turn: number): Request;
}

export interface Workbench extends AsyncDisposable {
  features: Feature[];
  /** A server with SearXNG's format that finds three of the pages. */
  searchUrl: string;
}

type Mode = { outline?: true; full?: true; find?: string; expect?: string };

const THREE_PAGES = ["page.html", "page.md", "page.txt"];

/** Every feature, on inputs of `scale` times the usual size. Code and documents go under `folder`. */
export async function workbench(scale: number, folder: string): Promise<Workbench> {
  const texts = documents(300 * scale);
  const bodies: Record<string, BodyInit> = {
    ...texts,
    "page.pdf": await pdfOf(texts["page.html"]),
    "page.docx": await docxOf(texts["page.md"]),
    "page.md.gz": new Uint8Array(gzipSync(texts["page.md"])),
  };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { origin, pathname } = new URL(request.url);
    const results = THREE_PAGES.map((name) => ({ url: `${origin}/${name}`, title: name }));
    if (pathname === "/search") return Response.json({ results });
    return new Response(bodies[pathname.slice(1)], {
      headers: { "content-type": pathname.endsWith(".html") ? "text/html" : "text/plain" },
    });
  });
  const site = `http://127.0.0.1:${server.addr.port}`;
  const [page, docs] = [[`${site}/page.html`], [documentFolder(folder, 50 * scale)]];
  const roots = codeFolders(folder, 50 * scale);

  const features = [
    ...Object.keys(bodies).map((name) => reading(name, [`${site}/${name}`])),
    reading("--expect", page, (turn) => ({ expect: QUESTIONS[turn].expect })),
    reading("--outline", page, () => ({ outline: true })),
    reading("--full", page, () => ({ full: true })),
    reading("--find", page, (turn) => ({ find: QUESTIONS[turn].word })),
    reading("three sources", THREE_PAGES.map((name) => `${site}/${name}`)),
    reading("folder", docs),
    reading("folder --find", docs, (turn) => ({ find: QUESTIONS[turn].word })),
    searchingWeb(),
    ...navigating(roots.py),
    ...Object.entries(roots).map(([language, root]) => searchingCode(`jg, ${language}`, root)),
  ];
  return { features, searchUrl: site, [Symbol.asyncDispose]: () => server.shutdown() };
}

function reading(name: string, given: string[], modeFor: (turn: number) => Mode = () => ({})): Feature {
  const sources = given.map((source) => URL.canParse(source) ? source : { path: source });
  return {
    name,
    request(turn): Request {
      const mode = modeFor(turn);
      const flags = Object.entries(mode).map(([flag, value]) => value === true ? `--${flag}` : `--${flag}=${value}`);
      const questions = mode.outline || mode.full || mode.find ? [] : [QUESTIONS[turn].question];
      return {
        args: [...given, ...questions, ...flags],
        library: () => fetchRelevant(sources, questions, { ...mode, allowPrivate: true }),
        tool: { name: "read_page", arguments: { url: given, question: questions[0], ...mode } },
      };
    },
  };
}

function searchingWeb(): Feature {
  return {
    name: "search",
    request(turn): Request {
      const query = QUESTIONS[turn].question;
      return {
        args: ["search", query, "--scrape", "--filter-chunks", "--allow-private"],
        library: () => searchWeb(query, { scrape: true, filterChunks: true, allowPrivate: true }),
        tool: { name: "search_web", arguments: { query } },
      };
    },
  };
}

function searchingCode(name: string, root: string, withGuesses = false): Feature {
  return {
    name,
    request(turn): Request {
      const question = `where is the total of cart ${7 + turn} computed`;
      const expect = withGuesses ? `total${7 + turn}x1, sum` : undefined;
      return {
        args: ["grep", question, root, ...expect ? ["--expect", expect] : []],
        library: () => searchCode(question, { root, expect }),
        tool: { name: "search_code", arguments: { question, root, expect } },
      };
    },
  };
}

/** jg's other ways to ask, on one language's folder. */
function navigating(root: string): Feature[] {
  const feature = (flag: string, ask: (name: string, file: string) => [string[], Request["library"], object]) => ({
    name: `jg ${flag}`,
    request(turn: number): Request {
      const [words, library, input] = ask(`Cart${7 + turn}x1`, `${root}/part${7 + turn}_shop.py`);
      return { args: ["grep", flag, ...words], library, tool: { name: "search_code", arguments: { ...input } } };
    },
  });
  return [
    searchingCode("jg --expect", root, true),
    feature("-e", (name) => {
      const patterns = [`class ${name}\\b`];
      return [[...patterns, root], () => searchCode("", { root, patterns }), { root, patterns }];
    }),
    feature("--refs", (refs) => [[refs, root], () => findReferences(refs, { root }), { root, refs }]),
    feature("--show", (show) => [[show, root], () => showDeclaration(show, { root }), { root, show }]),
    feature("--outline", (_, outline) => [[outline], () => outlineCode(outline), { outline }]),
  ];
}
