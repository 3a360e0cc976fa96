import { jsonObjectIn, objectOf, objectsOf, requireJsonObject } from "../json_values.ts";
import { type Form, postJson, type Provider, providerError, ProviderRefusal, requireSuccess } from "./provider.ts";

const PLAN_LIMITS = [403, 432, 433];

const form: Form = {
  base: "https://api.tavily.com",
  request: ({ base, query, count, key }) =>
    postJson(
      `${base}/search`,
      { query, max_results: Math.min(count, 20), search_depth: "basic" },
      key ? { authorization: `Bearer ${key}` } : { "x-tavily-access-mode": "keyless" },
    ),
  read(reply) {
    // The keyless cap is known by its body, whatever the status.
    const error = objectOf(jsonObjectIn(reply.text)?.error);
    if (typeof error.retry_after_seconds === "number") {
      throw new ProviderRefusal("quota", "the keyless limit", error.retry_after_seconds * 1000);
    }
    if (PLAN_LIMITS.includes(reply.status)) throw new ProviderRefusal("quota", `HTTP ${reply.status}`);
    requireSuccess(reply, [401]);
    if (error.code) throw providerError(`it reported the error ${JSON.stringify(error.code)}`);
    return objectsOf(requireJsonObject(reply.text).results).map(({ url, title, content }) => (
      { url, title, excerpts: [content] }
    ));
  },
};

export const tavily: Provider = { longestQuery: { chars: 400 }, keyed: form, keyless: form };
