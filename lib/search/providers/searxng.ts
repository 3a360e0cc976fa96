import { listOf, objectsOf, requireJsonObject } from "../json_values.ts";
import { type Provider, providerError, quoteCommands, requireSuccess } from "./provider.ts";

/** `!engine`, `!!bang`, `?engine`, `:language` and `<timeout`. */
const COMMAND = /^[!?:<]/;

export const searxng: Provider = {
  keyless: {
    request: ({ base, query }) => ({
      url: `${base.replace(/\/search$/, "")}/search?${new URLSearchParams({
        q: quoteCommands(query, COMMAND),
        format: "json",
      })}`,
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
