import { searchWeb } from "../../lib/search/search_web.ts";
import { folderWith, freshEnv, run } from "../support/run.ts";
import { serve } from "../support/serve.ts";
import { FORMS } from "./provider_replies.ts";

/**
 * Every provider on one loopback server, each under its own name. `answers` maps a form, such as `exa+key`, to its pages
 * or to a function that gives the response; any other form answers 500. `asked` lists the forms in the order asked.
 */
export function serveProviders(answers) {
  const asked = [];
  const server = serve(async (request) => {
    const url = new URL(request.url);
    const [, name, path] = url.pathname.match(/^\/(\w+)(.*)/);
    const hasKey = ["x-api-key", "x-subscription-token", "authorization"].some((one) => request.headers.has(one));
    const form = hasKey ? `${name}+key` : name;
    const seen = { form, url, headers: new Headers(request.headers), body: await request.text() };
    asked.push(seen);
    if (FORMS[form].route !== `${request.method} ${path}`) return new Response("", { status: 404 });
    const answer = answers[form] ?? (() => new Response("", { status: 500 }));
    return typeof answer === "function" ? answer(request) : FORMS[form].reply(answer);
  });
  const moved = ["brave", "exa", "parallel", "tavily", "ddg"];
  return {
    ...server,
    asked,
    forms: () => asked.map(({ form }) => form),
    /** A user's variables, with no provider at its real address. SearXNG is set up if it has an answer. */
    env: (extra = {}) =>
      freshEnv({
        ...Object.fromEntries(moved.map((name) => [`JEVFETCH_${name.toUpperCase()}_URL`, `${server.url}/${name}`])),
        ...answers.searxng && { SEARXNG_URL: `${server.url}/searxng` },
        JEVFETCH_JUDGE: "words",
        ...extra,
      }),
  };
}

/** Runs `jevfetch search`. With `--json` and success, `results` is the parsed output. */
export async function search(args, env) {
  const ran = await run(["search", ...args], { env });
  return { ...ran, results: args.includes("--json") && ran.code === 0 ? JSON.parse(ran.stdout) : undefined };
}

/** Library options under which nothing of the real user's is read or written. */
export function isolated(jev) {
  const folder = folderWith({ "keys.json": "{}" });
  const judge = jev ? { judge: "auto", jevBaseUrl: jev.url, apiKey: "key" } : { judge: "words" };
  return { configDir: folder, keysFile: `${folder}/keys.json`, cache: false, ...judge };
}

/** `searchWeb` over a provider that finds `pages`, whose text is also their excerpt. `jev` is a stand-in. */
export async function searchAmong(pages, query, { jev, ...options } = {}) {
  await using server = serveProviders({ "exa+key": pages });
  const provider = { provider: "exa", providerUrls: { exa: `${server.url}/exa` }, providerKeys: { exa: "key" } };
  return await searchWeb(query, { ...isolated(jev), ...provider, allowPrivate: true, browser: false, ...options });
}

/** Serves `routes`, and scrapes them as the results of a search. */
export async function scrapeAll(routes, query, options) {
  await using site = serve(routes);
  const pages = Object.keys(routes).map((path) => ({ url: site.url + path, title: path, text: `Excerpt of ${path}.` }));
  const outcome = await searchAmong(pages, query, { scrape: true, filter: false, ...options });
  const byPath = Object.fromEntries(outcome.results.map(({ title, page }) => [title, page]));
  return { outcome, pages: byPath, requests: site.requests };
}

/** A route whose body never ends. */
export function stall() {
  return new Response(new ReadableStream({ start: (body) => body.enqueue(new Uint8Array([32])) }));
}

export function page(name, text = `About ${name}.`) {
  return { url: `https://${name}.example/`, title: `Page ${name}`, text };
}

/** Distinct paragraphs of about 300 characters that answer nothing. */
export function filler(count, topic = "garden") {
  return Array.from(
    { length: count },
    (_, at) =>
      `Note ${at} of the ${topic} diary. ${`The hedge number ${at} grew a little more that week. `.repeat(6)}`.trim(),
  );
}

export function article(title, paragraphs) {
  const body = paragraphs.map((text) => text.startsWith("<") ? text : `<p>${text}</p>`).join("\n");
  return `<!doctype html><title>${title}</title><main><h1>${title}</h1>${body}</main>`;
}
