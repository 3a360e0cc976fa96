import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { renderSearch, searchWeb } from "../../lib/search/search_web.ts";
import { readSitemap } from "../../lib/search/site/sitemap.ts";
import { freshEnv } from "../support/run.ts";
import { serve, typed } from "../support/serve.ts";
import { article, filler, isolated, search, stall } from "./support.ts";

const QUERY = "lighthouse keeper duties";
const ANSWER = "The lighthouse keeper trims the wick at dusk.";
const ANSWER_PAGE = article("Duties", [ANSWER, ...filler(2)]);
const NAMES = Array.from({ length: 40 }, (_, at) => `page${at}`);
const links = (pairs) => `<nav>${pairs.map(([href, text]) => `<a href="${href}">${text}</a>`).join(" ")}</nav>`;
const redirect = (location) => typed("text/plain", "", { status: 302, headers: { location } });
const plain = (text) => typed("text/plain", text);

/** Searches a site of `routes`, which may be a function of its URL, and forty pages that answer nothing. */
async function searchSite(routes, { path = "/", ...options } = {}) {
  const all = Object.fromEntries(NAMES.map((name) => [`/${name}.html`, article(name, filler(2, name))]));
  await using site = serve(all);
  Object.assign(all, typeof routes === "function" ? routes(site.url) : routes);
  const outcome = await searchWeb(QUERY, { ...isolated(), site: site.url + path, allowPrivate: true, ...options });
  const paths = site.requests.map((request) => request.path);
  assert.ok(paths.length <= 12 && paths[0] === "/robots.txt", String(paths));
  return { outcome, paths, found: Boolean(outcome.results[0]?.page.content.includes(ANSWER)) };
}

const sphinxIndex = { docnames: [...NAMES, "x"], titles: [...NAMES, "Other"], terms: { lighthous: 40, hedg: [0, 1] } };
const sphinxHome = `<script src="_static/documentation_options.js"></script><p>Welcome.</p>`;
const mkdocsIndex = {
  docs: [...NAMES.map((name) => ({ location: `${name}.html`, title: name, text: "Hedges." })), {
    location: "x/#duties",
    title: "Other",
    text: `<p>${ANSWER}</p>`,
  }],
};
const urlset = (urls) => `<urlset>${urls.map((url) => `<url><loc> ${url} </loc></url>`).join("")}</urlset>`;
const decoys = NAMES.map((name) => [`/${name}.html`, name]);

const SITES = {
  "a Sphinx index": {
    "/": sphinxHome,
    "/searchindex.js": plain(`Search.setIndex(${JSON.stringify(sphinxIndex)})`),
    "/x.html": ANSWER_PAGE,
  },
  "an old Sphinx index whose pages are folders": {
    "/": sphinxHome + links([["page1/", "One"]]),
    "/searchindex.js": plain(`Search.setIndex(${JSON.stringify(sphinxIndex).replace(/"(\w+)":/g, "$1:")})`),
    "/x/": ANSWER_PAGE,
  },
  "an MkDocs index": {
    "/": `<script id="__config" type="application/json">{"base": "."}</script><p>Welcome.</p>`,
    "/search/search_index.json": plain(JSON.stringify(mkdocsIndex)),
    "/x/": ANSWER_PAGE,
  },
  "llms.txt, with no home page": {
    "/llms.txt": plain(
      `# Site\n\n${decoys.map(([url, name]) => `- [${name}](${url})\n`).join("")}- [X](/x.md): a keeper's duties`,
    ),
    "/x.md": typed("text/markdown", `# Duties\n\n${ANSWER}`),
  },
  "a sitemap": (url) => ({
    "/": "<p>Welcome.</p>",
    "/sitemap.xml": plain(urlset([...decoys.map(([path]) => url + path), `${url}/keeper-duties`])),
    "/keeper-duties": ANSWER_PAGE,
  }),
  "a sitemap index that robots.txt names, with a packed sitemap": (url) => ({
    "/": "<p>Welcome.</p>",
    "/robots.txt": plain(`Sitemap: ${url}/maps.xml`),
    "/maps.xml": plain(`<sitemapindex><sitemap><loc>${url}/one.xml.gz</loc></sitemap></sitemapindex>`),
    "/one.xml.gz": typed("application/gzip", gzipSync(urlset([`${url}/lighthouse`]))),
    "/lighthouse": ANSWER_PAGE,
  }),
  "a one-page edition": { "/": links([...decoys, ["/all.html", "View on single page"]]), "/all.html": ANSWER_PAGE },
  "a keyword index": {
    "/": links([...decoys, ["/ix.html", "Index"]]),
    "/ix.html": `<dl><dt>hedge, <a href="page1.html">One</a></dt><dt>lighthouse, <a href="x.html#a">Nine</a></dt></dl>`,
    "/x.html": ANSWER_PAGE,
  },
  "a link in the best passage of a page that it read": {
    "/": links([...decoys, ["/x.html", "Appendix"], ["/guide.html", "Lighthouses"]]),
    "/guide.html": article("Guide", [
      ...NAMES.map((name) => `Hedges are clipped in spring, as <a href="${name}.html">this part</a> says.`),
      `The duties of a lighthouse keeper are in <a href="x.html">another part</a>.`,
    ]),
    "/x.html": article("Appendix", [`${ANSWER} Those are the lighthouse keeper duties.`]),
  },
  "links two deep, after a refresh": {
    "/": `<meta http-equiv="refresh" content="0; url=home.html">`,
    "/home.html": links([...decoys, ["/part.html", "Lighthouses"]]),
    "/part.html": links([["/x.html", "The keeper's duties"]]),
    "/x.html": ANSWER_PAGE,
  },
};

for (const [name, routes] of Object.entries(SITES)) {
  Deno.test(`--site finds the page by ${name}`, async () => assert.ok((await searchSite(routes)).found));
}

Deno.test("--site spends no request on llms.txt beside a catalogue that does not name it", async () => {
  const entries = Array.from(
    { length: 60 },
    (_, at) => `<li><a href="page${at}.html">Part ${at}</a>: how hedges are clipped in spring`,
  );
  const home = `<ul>${entries.join("")}</ul>`;
  const { paths } = await searchSite({ "/": home });
  assert.deepEqual([paths.length, paths.filter((path) => /llms/.test(path))], [12, []]);
  const named = await searchSite({ "/": `${home}<a href="llms.txt">For models</a>` });
  assert.equal(named.paths[2], "/llms.txt");
});

Deno.test("--site obeys robots.txt, on redirects too", async () => {
  const { found, paths, outcome } = await searchSite({
    "/robots.txt": plain("\ufeffUser-agent: *\r\nDisallow:\r\n\r\nUser-agent: JevFetch\r\nDisallow: /secret\r\n"),
    "/": links([["/secret/a", "Lighthouse keeper"], ["/hop", "Keeper"], ["/x", "Duties"]]),
    "/hop": redirect("/secret/b"),
    "/x": ANSWER_PAGE,
  });
  assert.ok(found && !paths.some((path) => path.startsWith("/secret")));
  assert.match(renderSearch(outcome), /! Not read: .*\/hop: robots\.txt does not allow/);
  await assert.rejects(
    searchSite({ "/robots.txt": plain("User-agent: *\nDisallow: /") }),
    /robots\.txt does not allow/,
  );
  await assert.rejects(searchSite({ "/robots.txt": typed("text/plain", "", { status: 503 }) }), /not searched.*503/);
});

Deno.test("--site stays on the site, in the named folder and in its language", async () => {
  await using other = serve(() => plain(ANSWER)());
  const elsewhere = [`${other.url}/a`, "/docs/en/away", "/blog/a", "/docs/de/x"].map((href) => [href, QUERY]);
  const { found, paths } = await searchSite({
    "/robots.txt": plain(`Sitemap: ${other.url}/sitemap.xml`),
    "/docs/": redirect("/docs/en/"),
    "/docs/en/": links([...elsewhere, ["x", "Duties"]]),
    "/docs/en/away": redirect(`${other.url}/b`),
    "/docs/en/x": ANSWER_PAGE,
  }, { path: "/docs/" });
  assert.deepEqual([found, other.requests, paths.filter((path) => /blog|\/de\//.test(path))], [true, [], []]);
});

Deno.test("redirects count towards the twelve requests, and a stalled page is passed over", async () => {
  const { found, paths } = await searchSite({
    "/": links([["/x", QUERY], ["/stalled", "Keeper"], ["/loop", "Lighthouse"], ...decoys]),
    "/stalled": stall,
    "/loop": redirect("/loop"),
    "/x": ANSWER_PAGE,
  }, { pageTimeoutMs: 2000 });
  assert.deepEqual([found, paths.length], [true, 12]);
});

Deno.test("a private site is searched when it is typed, and not from the library", async () => {
  await assert.rejects(searchSite({ "/": ANSWER_PAGE }, { allowPrivate: false }), /private address/);
  await using site = serve({ "/": links([["/x", "Duties"]]), "/x": ANSWER_PAGE });
  const { stdout } = await search([QUERY, "--site", `127.0.0.1:${site.port}`, "--judge", "words"], freshEnv());
  assert.match(stdout, /^\[1\] Duties — 127.*\n.*\/x\n[^]*trims the wick/);
});

Deno.test("a sitemap is read up to the protocol's limit, and one that inflates past ours is passed over", async () => {
  const many = Array.from({ length: 50_010 }, (_, at) => `https://a.example/${at}`);
  for (const text of [urlset(many), many.join("\r\n")]) assert.equal((await readSitemap(text)).pages.length, 50_000);
  const { found, paths } = await searchSite((url) => ({
    "/": links([["/x", "Duties"]]),
    "/sitemap.xml": typed("application/gzip", gzipSync(urlset([`${url}/lighthouse`]) + " ".repeat(40 << 20))),
    "/x": ANSWER_PAGE,
  }));
  assert.deepEqual([found, paths.includes("/sitemap.xml"), paths.includes("/lighthouse")], [true, true, false]);
});

Deno.test("a damaged index leaves the links", async () => {
  for (
    const index of ["", "Search.setIndex({", `Search.setIndex({"docnames": [7, null], "terms": {"keeper": [9, "a"]}})`]
  ) {
    const routes = { "/": sphinxHome + links([["/x", "Duties"]]), "/searchindex.js": plain(index), "/x": ANSWER_PAGE };
    assert.ok((await searchSite(routes)).found, index);
  }
});
