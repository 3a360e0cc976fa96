import { Failure, messageOf } from "../io/failure.ts";
import { callEndpoint } from "../io/http.ts";
import { VERSION } from "../io/version.ts";
import type { Endpoint } from "./providers.ts";
import { JevError, type Questions, type Reply, type State } from "./question.ts";
import { readReply } from "./read_reply.ts";

const MAX_REPLY_BYTES = 8 * 1024 * 1024;
/** The client gives up on silence much sooner. This bounds a request that waits in a slow server's queue. */
const TIMEOUT_MS = 600_000;

/** A request that is ready to send. */
export interface Request {
  body: string;
  questions: Questions;
  estimatedTokens: number;
}

/** The request's JSON, with `clean` applied to every string in it. */
export function requestBody(
  { provider, model }: Endpoint,
  state: State,
  questions: Questions,
  clean: (text: string, name: string) => string,
): string {
  const fields = { ...provider !== "cloudflare" && { model }, state, questions };
  // Jev refuses a whole request for one lone surrogate.
  return JSON.stringify(fields, (name, value) => typeof value === "string" ? clean(value.toWellFormed(), name) : value);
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
    "user-agent": `jevfetch/${VERSION}`,
    ...apiKey && { [provider === "cloudflare" ? "cf-aig-authorization" : "authorization"]: `Bearer ${apiKey}` },
  };
  const limits = { signal, timeoutMs: TIMEOUT_MS, maxBytes: MAX_REPLY_BYTES };
  const response = await callEndpoint({ url, method: "POST", headers, body: request.body, ...limits }).catch(
    (error) => {
      throw new JevError(messageOf(error).replace(/\.$/, ""), error instanceof Failure ? "passing" : "fatal");
    },
  );
  return readReply(response, request, endpoint);
}
