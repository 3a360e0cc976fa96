import { type Provider, providerError, ProviderRefusal, type RawHit, requireSuccess } from "./provider.ts";

export const duckduckgo: Provider = {
  // `!bang` and `bang!` lead to another site's search, and `\` to the first result.
  command: /^[!\\]|!$/,
  longestQuery: { chars: 499 },
  keyless: {
    base: "https://html.duckduckgo.com",
    request: ({ base, query }) => ({
      url: `${base}/html/`,
      method: "POST",
      headers: { "content-type": "application/x-www-form-urlencoded", accept: "text/html" },
      body: String(new URLSearchParams({ q: query, b: "", kl: "wt-wt" })),
    }),
    read(reply) {
      if (reply.status === 202) throw new ProviderRefusal("rate", "HTTP 202, a bot check");
      requireSuccess(reply);
      return resultsIn(reply.text);
    },
  },
};

async function resultsIn(html: string): Promise<RawHit[]> {
  const { Parser } = await import("htmlparser2");
  const results: { url: string; title: string; snippet: string; advert: boolean }[] = [];
  /** For each open element, the field that its text belongs to. */
  const fields: ("title" | "snippet" | undefined)[] = [];
  let challenged = false;
  let empty = false;
  new Parser({
    onopentag(_, attributes) {
      const classes = attributes.class?.split(/\s+/) ?? [];
      challenged ||= attributes.id === "challenge-form";
      empty ||= classes.includes("no-results");
      if (classes.includes("result") || classes.includes("web-result")) {
        results.push({ url: "", title: "", snippet: "", advert: classes.includes("result--ad") });
      }
      const isLink = classes.includes("result__a");
      if (isLink && results.length) results.at(-1)!.url = targetOf(attributes.href ?? "");
      fields.push(isLink ? "title" : classes.includes("result__snippet") ? "snippet" : fields.at(-1));
    },
    onclosetag: () => void fields.pop(),
    ontext(text) {
      const field = fields.at(-1);
      if (field && results.length) results.at(-1)![field] += text;
    },
  }).end(html);
  if (challenged) throw new ProviderRefusal("rate", "a bot check");
  if (!results.length && !empty) throw providerError("the page is not a list of results");
  return results.filter((result) => !result.advert);
}

/** Links may pass through DuckDuckGo's own redirect. */
function targetOf(href: string): string {
  const redirect = href.match(/^(?:(?:https?:)?\/\/duckduckgo\.com)?\/l\/\?(.*)/s);
  return redirect ? new URLSearchParams(redirect[1]).get("uddg") ?? "" : href;
}
