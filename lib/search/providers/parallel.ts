import { listOf, objectsOf, requireJsonObject } from "../json_values.ts";
import { toolRequest, toolResult, toolText } from "./mcp_call.ts";
import { postJson, type Provider, type RawHit, requireSuccess } from "./provider.ts";

export const parallel: Provider = {
  keyed: {
    base: "https://api.parallel.ai",
    request: ({ base, query, count, key }) =>
      postJson(
        `${base}/v1/search`,
        { objective: query, search_queries: [query], mode: "fast", advanced_settings: { max_results: count } },
        { "x-api-key": key! },
      ),
    read(reply) {
      requireSuccess(reply, [401]);
      return resultsIn(reply.text);
    },
  },
  keyless: {
    base: "https://search.parallel.ai",
    request: ({ base, query }) =>
      toolRequest(`${base}/mcp`, "web_search", { objective: query, search_queries: [query] }),
    read: (reply) => resultsIn(toolText(toolResult(reply))),
  },
};

function resultsIn(json: string): RawHit[] {
  return objectsOf(requireJsonObject(json).results).map(({ url, title, excerpts }) => (
    { url, title, excerpts: listOf(excerpts) }
  ));
}
