import { leadingWords } from "../hits.ts";
import { listOf, objectsOf, requireJsonObject } from "../json_values.ts";
import { toolRequest, toolResult, toolText } from "./mcp_call.ts";
import { postJson, type Provider, type RawHit, requireSuccess } from "./provider.ts";

const MOST_RESULTS = 20;
const LONGEST_QUERY = 200;

export const parallel: Provider = {
  keyed: {
    base: "https://api.parallel.ai",
    request: ({ base, query, count, key }) =>
      postJson(
        `${base}/v1/search`,
        { ...searchFor(query), mode: "fast", advanced_settings: { max_results: Math.min(count, MOST_RESULTS) } },
        { "x-api-key": key! },
      ),
    read(reply) {
      requireSuccess(reply, [401]);
      return resultsIn(reply.text);
    },
  },
  keyless: {
    base: "https://search.parallel.ai",
    request: ({ base, query }) => toolRequest(`${base}/mcp`, "web_search", searchFor(query)),
    read: (reply) => resultsIn(toolText(toolResult(reply))),
  },
};

/** The objective may be long, so it carries the whole query. */
function searchFor(query: string): { objective: string; search_queries: string[] } {
  return { objective: query, search_queries: [leadingWords(query, LONGEST_QUERY)] };
}

function resultsIn(json: string): RawHit[] {
  return objectsOf(requireJsonObject(json).results).map(({ url, title, excerpts }) => (
    { url, title, excerpts: listOf(excerpts) }
  ));
}
