import { jsonObjectIn, listOf, objectOf, objectsOf, requireJsonObject, stringOf } from "../json_values.ts";
import { type Provider, providerError, ProviderRefusal, requireSuccess } from "./provider.ts";

export const brave: Provider = {
  longestQuery: { chars: 400, words: 50 },
  keyed: {
    base: "https://api.search.brave.com",
    request: ({ base, query, count, key }) => ({
      url: `${base}/res/v1/web/search?${new URLSearchParams({
        q: query,
        count: String(Math.min(count, 20)),
        text_decorations: "false",
        extra_snippets: "true",
      })}`,
      method: "GET",
      headers: { accept: "application/json", "x-subscription-token": key! },
    }),
    read(reply) {
      if (reply.status === 429) refuseByWindow(reply.headers);
      if (reply.status === 422) refuseAsInvalid(reply.text);
      requireSuccess(reply, [401, 422]);
      const body = requireJsonObject(reply.text);
      return [body.web, body.discussions].flatMap((part) => objectsOf(objectOf(part).results)).map((hit) => ({
        url: hit.url,
        title: hit.title,
        snippet: hit.description,
        excerpts: hit.extra_snippets ? [hit.description, ...listOf(hit.extra_snippets)] : [],
      }));
    },
  },
};

/** Brave answers 422 both to a bad key and to a bad parameter. Only the code tells which. */
function refuseAsInvalid(body: string): void {
  const { code, detail } = objectOf(jsonObjectIn(body)?.error);
  if (code !== "SUBSCRIPTION_TOKEN_INVALID") {
    throw providerError(`HTTP 422, ${stringOf(detail) || "an invalid request"}`);
  }
}

/** Each header holds two values, for this second and this month. They tell a burst from a spent quota. */
function refuseByWindow(headers: Headers): void {
  const [limit, remaining, reset] = ["limit", "remaining", "reset"].map((name) =>
    headers.get(`x-ratelimit-${name}`)?.match(/\d+/g)?.map(Number) ?? []
  );
  // A monthly limit of 0 is no limit.
  if (remaining[1] === 0 && limit[1] !== 0) throw new ProviderRefusal("quota", "HTTP 429, none left this month");
  if (remaining[0] === 0) throw new ProviderRefusal("rate", "HTTP 429", (reset[0] ?? 1) * 1000);
}
