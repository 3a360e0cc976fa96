import { Failure, messageOf } from "../io/failure.ts";
import { callEndpoint } from "../io/http.ts";
import { Excerpt } from "../text/excerpt.ts";
import { maskerFor } from "../text/mask_secrets.ts";
import type { Endpoint } from "../settings/jev_providers.ts";
import { JevError, type Questions, type Reply, type State } from "./question.ts";
import { readReply } from "./read_reply.ts";

const MAX_REPLY_BYTES = 8 * 1024 * 1024;
/** A hosted service answers within a second, so a slower attempt is lost. A user's own server may have a long queue. */
const [HOSTED_TIMEOUT_MS, OWN_SERVER_TIMEOUT_MS] = [15_000, 600_000];

/** A request that is ready to send. */
export interface Request {
  body: string;
  questions: Questions;
  estimatedTokens: number;
}

/** The request's JSON, with the secrets in every string and excerpt masked. */
export async function requestBody({ provider, model }: Endpoint, state: State, questions: Questions): Promise<string> {
  const texts: string[] = [];
  JSON.stringify([state, questions], withTexts((text) => void texts.push(...text.pieces.map(({ text }) => text))));
  const mask = await maskerFor(texts.join("\n"));
  // Jev refuses a whole request for one lone surrogate.
  const masked = JSON.stringify({ state, questions }, withTexts((text) => text.masked(mask).toWellFormed()));
  return provider === "cloudflare" ? masked : `{"model":${JSON.stringify(model)},${masked.slice(1)}`;
}

/** A replacer for `JSON.stringify` that puts each string or excerpt through `change`. */
function withTexts(change: (text: Excerpt) => unknown): (name: string, value: unknown) => unknown {
  return function (this: Record<string, string | Excerpt>, name, value): unknown {
    return typeof value === "string" ? change(new Excerpt(this[name])) : value;
  };
}

/** One attempt at a request. Throws a `JevError` unless every question got a valid answer. */
export async function exchange(endpoint: Endpoint, request: Request, signal: AbortSignal): Promise<Reply> {
  const { url, provider, apiKey } = endpoint;
  if (apiKey && /[^!-~]/.test(apiKey)) {
    throw new JevError("the key holds a space or a character outside ASCII", "fatal");
  }
  const headers = {
    "content-type": "application/json",
    "accept": "application/json",
    ...apiKey && { [provider === "cloudflare" ? "cf-aig-authorization" : "authorization"]: `Bearer ${apiKey}` },
  };
  const timeoutMs = provider === "custom" ? OWN_SERVER_TIMEOUT_MS : HOSTED_TIMEOUT_MS;
  const limits = { signal, timeoutMs, maxBytes: MAX_REPLY_BYTES };
  const response = await callEndpoint({ url, method: "POST", headers, body: request.body, ...limits }).catch(
    (error) => {
      throw new JevError(messageOf(error).replace(/\.$/, ""), error instanceof Failure ? "passing" : "fatal");
    },
  );
  return readReply(response, request, endpoint);
}
