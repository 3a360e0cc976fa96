import { listOf, objectsOf, requireJsonObject } from "../json_values.ts";
import { type Provider, providerError, requireSuccess } from "./provider.ts";

export const searxng: Provider = {
  // `!engine`, `!!bang`, `?engine`, `:language` and `<timeout`.
  command: /^[!?:<]/,
  keyless: {
    request: ({ base, query }) => ({
      url: `${base.replace(/\/search$/, "")}/search?${new URLSearchParams({ q: query, format: "json" })}`,
      method: "GET",
      headers: { accept: "application/json" },
    }),
    read(reply) {
      if (reply.status === 403) throw providerError("HTTP 403; add json to search.formats in its settings.yml");
      requireSuccess(reply);
      const body = requireJsonObject(reply.text);
      const results = objectsOf(body.results);
      const silent = listOf(body.unresponsive_engines).map((pair) => listOf(pair).join(": "));
      if (!results.length && silent.length) throw providerError(`its engines failed (${silent.join("; ")})`);
      return results.map(({ url, title, content }) => ({ url, title, snippet: content }));
    },
  },
};
