import { retryAfterMs } from "../../io/retry_after.ts";
import { listOf, objectOf, objectsOf, requireJsonObject } from "../json_values.ts";
import { toolRequest, toolResult, toolText } from "./mcp_call.ts";
import { postJson, type Provider, providerError, ProviderRefusal, type RawHit, requireSuccess } from "./provider.ts";

const MOST_RESULTS = 100;

export const exa: Provider = {
  keyed: {
    base: "https://api.exa.ai",
    request: ({ base, query, count, key }) =>
      postJson(
        `${base}/search`,
        { query, numResults: Math.min(count, MOST_RESULTS), type: "auto", contents: { highlights: true } },
        { "x-api-key": key! },
      ),
    read(reply) {
      requireSuccess(reply, [401]);
      return objectsOf(requireJsonObject(reply.text).results).map(({ url, title, highlights, text }) => (
        { url, title, excerpts: listOf(highlights).length ? listOf(highlights) : [text] }
      ));
    },
  },
  keyless: {
    base: "https://mcp.exa.ai",
    request: ({ base, query, count }) =>
      toolRequest(`${base}/mcp`, "web_search_exa", {
        query,
        objective: query,
        numResults: Math.min(count, MOST_RESULTS),
      }),
    read(reply) {
      const result = toolResult(reply);
      if (objectOf(result._meta)["ai.exa/rateLimited"]) {
        throw new ProviderRefusal("rate", "no key", retryAfterMs(reply.headers));
      }
      return recordsIn(toolText(result).trim());
    },
  },
};

/** A rule may also stand inside a highlight, so only one that the next record's first two lines follow parts them. */
const BETWEEN_RECORDS = /\n\n(?:---\n\n)?(?=Title:.*\nURL: )/;

function recordsIn(text: string): RawHit[] {
  if (!text || text.startsWith("No search results found")) return [];
  const hits = text.replace(/\r\n/g, "\n").split(BETWEEN_RECORDS).flatMap((record) => {
    const [, title, url] = record.match(/^Title:(.*)\nURL: (.*)/) ?? [];
    const body = record.match(/^(?:Highlights|Text):(.*)/ms)?.[1];
    return url ? [{ url, title: title.trim() === "N/A" ? "" : title, excerpts: [body] }] : [];
  });
  if (!hits.length) throw providerError("the reply holds no records");
  return hits;
}
