/** Replies in each provider's documented format, for `pages` of `{ url, title, text }`. */

const json = (body, status = 200, headers = {}) => Response.json(body, { status, headers });
const mcp = (text, extra = {}) => ({ jsonrpc: "2.0", id: 1, result: { content: [{ type: "text", text }], ...extra } });
const events = (message) => new Response(`event: message\r\ndata: ${JSON.stringify(message)}\r\n\r\n`);
const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const parallelBody = (pages) => ({
  search_id: "s1",
  results: pages.map(({ url, title, text }) => ({ url, title, excerpts: [text], publish_date: null })),
});
const tavilyReply = (pages) => json({ results: pages.map(({ url, title, text }) => ({ url, title, content: text })) });

/**
 * For each form of each provider: its route, how to read the query and the key from a request (`{ url, headers, body }`),
 * a reply with results, and its refusals by what they mean.
 */
export const FORMS = {
  searxng: {
    route: "GET /search",
    query: ({ url }) => url.searchParams.get("format") === "json" && url.searchParams.get("q"),
    reply: (pages) =>
      json({ results: pages.map(({ url, title, text }) => ({ url, title, content: text })), unresponsive_engines: [] }),
    rate: [() => new Response("Too Many Requests", { status: 429 })],
    other: [
      [() => new Response("Forbidden", { status: 403 }), /search\.formats/],
      [() => json({ results: [], unresponsive_engines: [["google", "CAPTCHA"]] }), /google: CAPTCHA/],
    ],
  },
  "brave+key": {
    route: "GET /res/v1/web/search",
    query: ({ url }) => url.searchParams.get("text_decorations") === "false" && url.searchParams.get("q"),
    key: ({ headers }) => headers.get("x-subscription-token"),
    reply(pages) {
      const results = pages.map(({ url, title, text }) => ({ url, title, description: text }));
      return json(
        pages.length ? { web: { results: results.slice(0, 1) }, discussions: { results: results.slice(1) } } : {},
      );
    },
    rate: [() => json({ error: { code: "RATE_LIMITED" } }, 429)],
    quota: [
      () => json({}, 402),
      () => json({}, 429, { "x-ratelimit-limit": "1, 2000", "x-ratelimit-remaining": "1, 0" }),
    ],
    other: [
      [() => json({ error: { code: "SUBSCRIPTION_TOKEN_INVALID" } }, 422), /key was refused/],
      [
        () => json({ error: { code: "VALIDATION", detail: "Unable to validate" } }, 422),
        /^HTTP 422, Unable to validate$/,
      ],
    ],
  },
  "exa+key": {
    route: "POST /search",
    query: ({ body }) => JSON.parse(body).contents.highlights && JSON.parse(body).query,
    key: ({ headers }) => headers.get("x-api-key"),
    reply: (pages) => json({ results: pages.map(({ url, title, text }) => ({ url, title, highlights: [text] })) }),
    rate: [() => json({}, 429)],
    quota: [() => json({ tag: "NO_MORE_CREDITS" }, 402)],
    other: [[() => json({}, 401), /key was refused/]],
  },
  exa: {
    route: "POST /mcp",
    query: ({ body }) => JSON.parse(body).params.name === "web_search_exa" && JSON.parse(body).params.arguments.query,
    reply: (pages) =>
      events(mcp(
        pages.map(({ url, title, text }) =>
          `Title: ${title ?? "N/A"}\nURL: ${url}\nPublished: N/A\nAuthor: N/A\nHighlights:\n${text ?? ""}`
        ).join("\n\n---\n\n") || "No search results found. Try another query.",
      )),
    rate: [
      () => json({ error: { code: -32000, message: "Slow down" } }, 429),
      () => json(mcp("You have reached the free limit.", { _meta: { "ai.exa/rateLimited": true } })),
      () => json(mcp("You have hit the free rate limit.", { isError: true })),
      () => json({ error: { code: -32000, message: "Rate limit exceeded" } }),
    ],
    other: [
      [() => json({ error: { code: -32602, message: "No such tool" } }), /No such tool/],
      [() => json(mcp("Upstream is down", { isError: true })), /Upstream is down/],
    ],
  },
  "parallel+key": {
    route: "POST /v1/search",
    query: ({ body }) => JSON.parse(body).search_queries[0],
    key: ({ headers }) => headers.get("x-api-key"),
    reply: (pages) => json(parallelBody(pages)),
    rate: [() => json({}, 429)],
    quota: [() => json({}, 402)],
  },
  parallel: {
    route: "POST /mcp",
    query: ({ body }) => JSON.parse(body).params.arguments.search_queries[0],
    reply: (pages) => json(mcp(JSON.stringify(parallelBody(pages)))),
    rate: [() => json({}, 429)],
  },
  "tavily+key": {
    route: "POST /search",
    query: ({ body }) => JSON.parse(body).query,
    key: ({ headers }) => headers.get("authorization").replace("Bearer ", ""),
    reply: tavilyReply,
    rate: [() => json({}, 429)],
    quota: [() => json({ detail: { error: "Plan limit" } }, 432), () => json({}, 433)],
    other: [[() => json({}, 401), /key was refused/]],
  },
  tavily: {
    route: "POST /search",
    query: ({ body, headers }) =>
      headers.get("x-tavily-access-mode") === "keyless" && !headers.has("authorization") && JSON.parse(body).query,
    reply: tavilyReply,
    quota: [200, 429].map((status) => () => json({ error: { code: "cap", retry_after_seconds: 14_400 } }, status)),
  },
  ddg: {
    route: "POST /html/",
    query: ({ body }) => new URLSearchParams(body).get("q"),
    reply: (pages) =>
      new Response(`<div id="links">
        <div class="result result--ad"><a class="result__a" href="https://ads.example/">Buy now</a></div>
        ${
        pages.map(({ url, title = "", text = "" }) =>
          `<div class="result web-result"><h2><a class="result__a"
             href="//duckduckgo.com/l/?uddg=${encodeURIComponent(url)}&amp;rut=1">${escape(title)}</a></h2><br>
           <a class="result__snippet"><b>${escape(text.slice(0, 4))}</b>${escape(text.slice(4))}</a></div>`
        ).join("") || `<div class="no-results">No results.</div>`
      }</div>`),
    rate: [() => new Response("", { status: 202 }), () => new Response(`<form id="challenge-form"></form>`)],
  },
};
