import { retryAfterMs } from "../io/retry_after.ts";
import { oneLine } from "../text/printable.ts";
import { isObject } from "../settings/credentials.ts";
import type { Endpoint } from "../settings/jev_providers.ts";
import {
  type Answer,
  type Answers,
  type Fault,
  JevError,
  type Question,
  type Questions,
  type Reply,
} from "./question.ts";

const MAX_DETAIL_CHARACTERS = 500;

/** The answers in a server's response. Throws a `JevError` for a refusal, and for anything but valid answers. */
export function readReply(
  { status, headers, body }: { status: number; headers: Headers; body: Uint8Array },
  { questions, estimatedTokens }: { questions: Questions; estimatedTokens: number },
  { model, apiKey }: Endpoint,
): Reply {
  const text = new TextDecoder().decode(body);
  const json = parseJson(text);
  const fail = (fault: Fault, explanation: string): JevError => {
    const detail = oneLine(apiKey ? explanation.replaceAll(apiKey, "[key]") : explanation)
      .slice(0, MAX_DETAIL_CHARACTERS).toWellFormed();
    return new JevError(`${status}: ${detail}`, fault, { status, detail, retryAfterMs: retryAfterMs(headers) });
  };
  const isHtml = text.trimStart().startsWith("<");
  const plainBody = isHtml ? "an HTML page" : text.trim() || "an empty reply";
  if (status < 200 || status > 299) {
    const fault = faultOf(status, text, isHtml);
    throw fail(fault, fault === "firewall" ? "the firewall refused the text" : explanationIn(json) ?? plainBody);
  }

  // Cloudflare wraps the reply, once or twice.
  let reply = json;
  while (isObject(reply) && !reply.answers && reply.result) reply = reply.result;
  if (!isObject(reply) || !isObject(reply.answers)) {
    throw fail("passing", `${explanationIn(json) ?? plainBody} in place of answers`);
  }
  const answers: Answers = {};
  for (const [name, question] of Object.entries(questions)) {
    const answer = validAnswer(reply.answers[name], question);
    if (!answer) throw fail("passing", "an answer is missing or out of range");
    answers[name] = answer;
  }
  const billed = isObject(reply.usage) ? reply.usage.input_tokens : undefined;
  return {
    answers,
    model: typeof reply.model === "string" ? oneLine(reply.model).slice(0, 100) : model,
    inputTokens: isWithin(billed, Number.MAX_SAFE_INTEGER) ? Math.round(billed) : estimatedTokens,
  };
}

function faultOf(status: number, body: string, isHtml: boolean): Fault {
  // Gateways wrap the error's code in their own message, under a status of their own.
  if (status === 413 || body.includes("max_tokens_exceeded")) return "too-large";
  if (status === 403 && isHtml) return "firewall";
  if (status === 429) return "rate-limit";
  return status === 408 || status >= 500 ? "passing" : "fatal";
}

function validAnswer(given: unknown, question: Question): Answer | undefined {
  if (!isObject(given)) return undefined;
  const { [question.type]: value, confidence, probabilities } = given;
  if (!isWithin(value, question.type === "noul" ? 1 : question.criteria.length - 1)) return undefined;
  const hasProbabilities = isObject(probabilities) && Object.values(probabilities).every((p) => isWithin(p, 1));
  return {
    value,
    ...isWithin(confidence, 1) && { confidence },
    ...hasProbabilities && { probabilities: probabilities as Record<string, number> },
  };
}

/** The sentence in an error's body. Each provider nests it in its own way, none more than a few levels deep. */
function explanationIn(body: unknown): string | undefined {
  for (let depth = 0; depth < 6; depth++) {
    if (typeof body === "string") return body;
    if (Array.isArray(body)) body = body[0];
    else if (isObject(body)) {
      body = body.message ?? body.msg ?? body.error ?? body.errors ?? body.detail ?? body.error_type;
    }
  }
}

function isWithin(value: unknown, most: number): value is number {
  return typeof value === "number" && value >= 0 && value <= most;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
