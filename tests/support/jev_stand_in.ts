import { Buffer } from "node:buffer";
import zlib from "node:zlib";
import { termsOf } from "../../lib/text/terms.ts";
import { itemsNamed, type JevBody, refusalOf, tokensOf, typedError } from "./jev_rules.ts";

/** One question, as the `answer` function sees it. */
export interface Asked {
  /** All the text of the item that the question names; the whole state but the query if it names none. */
  text: string;
  /** That item as it stands in the state. */
  item: unknown;
  query: string;
  instructions: string;
  name: string;
  body: JevBody;
}

export interface Received {
  path: string;
  headers: Headers;
  /** The body as sent, and parsed. */
  text: string;
  body: JevBody;
  /** Its place among the requests, from 0. */
  index: number;
  /** 0 until it is answered. */
  status: number;
  /** What it was billed. */
  inputTokens: number;
}

/** The errors that the service is known to give, and replies that no client should accept. */
export const FAULTS = {
  tooLarge: () => Response.json({ detail: { error_type: "max_tokens_exceeded" } }, { status: 400 }),
  unknownModel: () => typedError(400, "api_usage_error", "Unknown model."),
  tooManyLevels: () => Response.json({ detail: "A score takes at most 10 levels." }, { status: 400 }),
  wrongKey: () => typedError(401, "authentication_error", "Invalid API key."),
  noCredits: () => typedError(402, "billing_error", "No credits left."),
  noKey: () => typedError(403, "authentication_error", "No API key."),
  firewall: () => html(403),
  timeout: () => html(408),
  bodyTooLarge: () => new Response(null, { status: 413 }),
  badEncoding: () => new Response("Unsupported encoding", { status: 415 }),
  badSchema: () =>
    Response.json({ detail: [{ type: "missing", loc: ["body"], msg: "Field required" }] }, { status: 422 }),
  rateLimit: () => new Response("Too many requests", { status: 429, headers: { "retry-after-ms": "30" } }),
  serverError: () => html(500),
  badGateway: () => html(502),
  overloaded: () => typedError(529, "system_overloaded", "Overloaded."),
  empty: () => new Response(""),
  html: () => html(200),
  noAnswers: () => Response.json({ model: "jev-1.14.0", answers: {} }),
};

/** `outOfRange` answers 7 to everything; `hang` never answers. */
export type Fault = keyof typeof FAULTS | "outOfRange" | "hang" | Response;

export interface StandInOptions {
  /** From 0 to 1: the probability of yes, or the share of a score's top level. Word overlap unless given. */
  answer?(asked: Asked): number;
  delayMs?: number;
  /** What to do in place of answering a request, if anything. */
  fault?(request: Received): Fault | undefined | Promise<Fault | undefined>;
  /** The only key accepted. Without one, the stand-in asks for none, as a local server does. */
  apiKey?: string;
  /** The version that replies name. */
  model?: string;
}

export interface StandIn extends AsyncDisposable {
  /** For TYPESAFE_BASE_URL. Any path that ends in `/systemone` is served, and Cloudflare's. */
  url: string;
  /** The variables that point the product at it. */
  env: Record<string, string>;
  requests: Received[];
  /** May be changed between requests. */
  options: StandInOptions;
  /** The tokens billed for `requests`, by estimate. */
  inputTokens(): number;
  close(): Promise<void>;
}

/** A loopback server with Jev's format, limits and errors. Its answers say nothing about Jev's quality. */
export function startJevStandIn(options: StandInOptions = {}): StandIn {
  const requests: Received[] = [];
  const closing = Promise.withResolvers<void>();

  async function respond(received: Received): Promise<Response> {
    const { path, headers, body } = received;
    const fault = await options.fault?.(received);
    if (fault instanceof Response) return fault;
    if (fault === "hang") return closing.promise.then(FAULTS.timeout);
    if (fault && fault !== "outOfRange") return FAULTS[fault]();

    const isCloudflare = path.endsWith("/workers-ai/run/typesafe/jev");
    if (!isCloudflare && !path.endsWith("/systemone")) return Response.json({ detail: "Not Found" }, { status: 404 });
    const given = headers.get(isCloudflare ? "cf-aig-authorization" : "authorization");
    if (options.apiKey && given !== `Bearer ${options.apiKey}`) return given ? FAULTS.wrongKey() : FAULTS.noKey();
    if (received.text.length > 32 * 1024 * 1024) return FAULTS.bodyTooLarge();
    const refusal = refusalOf(body, !isCloudflare);
    if (refusal) return refusal;

    const answer = fault ? () => 7 : options.answer ?? wordOverlap;
    const answers = Object.entries(body.questions).map(([name, question]) => {
      const share = answer({ name, body, ...itemsNamed(body.state, question.instructions) });
      return [
        name,
        question.type === "noul" ? { type: "noul", noul: share } : score(share, question.criteria as string[]),
      ];
    });
    received.inputTokens = 275 + tokensOf(body).all;
    const reply = {
      model: options.model ?? "jev-1.14.0",
      answers: Object.fromEntries(answers),
      usage: { input_tokens: received.inputTokens, output_tokens: 20 * answers.length },
    };
    return Response.json(isCloudflare ? { state: "Completed", result: reply } : reply);
  }

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const delay = options.delayMs && new Promise((resolve) => setTimeout(resolve, options.delayMs));
    const [path, headers] = [new URL(request.url).pathname, new Headers(request.headers)];
    const text = await textOf(request);
    const received = { path, headers, text, body: parse(text), index: requests.length, status: 0, inputTokens: 0 };
    requests.push(received);
    // Working out one reply at once would keep the next request's clock from starting.
    if (options.delayMs) await new Promise((resolve) => setTimeout(resolve, options.delayMs! / 2));
    const response = await respond(received);
    await delay;
    received.status = response.status;
    return response;
  });

  const url = `http://127.0.0.1:${server.addr.port}`;
  const close = (): Promise<void> => {
    closing.resolve();
    return server.shutdown();
  };
  return {
    url,
    env: { TYPESAFE_BASE_URL: url, TYPESAFE_API_KEY: options.apiKey ?? "stand-in-key" },
    requests,
    options,
    inputTokens: () => requests.reduce((sum, { inputTokens }) => sum + inputTokens, 0),
    close,
    [Symbol.asyncDispose]: close,
  };
}

/** From 0.02 with none of the query's terms in the text to 0.98 with all of them. */
export function wordOverlap({ text, query }: Pick<Asked, "text" | "query">): number {
  const present = new Set(termsOf(text));
  const wanted = [...new Set(termsOf(query))];
  const share = wanted.filter((term) => present.has(term)).length / (wanted.length || 1);
  return Math.round(2 + 96 * share) / 100;
}

function score(share: number, levels: string[]): object {
  const value = share * (levels.length - 1);
  const probabilities = levels.map((_, level) => Math.round(100 * Math.max(0, 1 - Math.abs(level - value))) / 100);
  return {
    type: "score",
    score: value,
    confidence: Math.max(...probabilities),
    legend: { ...levels },
    probabilities: { ...probabilities },
  };
}

/** The body, or an empty one if the client left before sending it all. */
async function textOf(request: Request): Promise<string> {
  const bytes = Buffer.from(await request.arrayBuffer().catch(() => new ArrayBuffer(0)));
  const encoding = request.headers.get("content-encoding");
  return (encoding === "gzip" ? zlib.gunzipSync(bytes) : encoding === "zstd" ? zlib.zstdDecompressSync(bytes) : bytes)
    .toString();
}

function parse(text: string): JevBody {
  try {
    return JSON.parse(text);
  } catch {
    return {} as JevBody;
  }
}

function html(status: number): Response {
  const page = "<!DOCTYPE html><html><head><title>Attention Required!</title></head><body>Blocked</body></html>";
  return new Response(page, { status, headers: { "content-type": "text/html" } });
}
