import { readEnv } from "../io/env.ts";
import { Failure } from "../io/failure.ts";
import { Jev } from "../jev/client.ts";
import { type Access, findAccess, hasCodeConsent } from "../jev/find_access.ts";
import type { JevError } from "../jev/question.ts";
import type { Finding } from "./check_machine.ts";
import type { Program } from "./setup_command.ts";

const STATE = { query: "Which port does the server listen on?", passage: "The server listens on port 7700." };
const QUESTION = { type: "noul", instructions: "Does `passage` answer `query`?" } as const;

/** Asks one question that has a plain answer, of the endpoint that the program would use. */
export async function checkJev(program: Program, signal: AbortSignal): Promise<Finding> {
  const auth = `Run ${program} auth or use ${program} auth --provider NAME --stdin.`;
  let found: Access & { allowsCode: boolean } | undefined;
  try {
    for await (const access of findAccess()) {
      const allowsCode = program === "jg" && await hasCodeConsent(access.endpoint);
      if (!found || allowsCode) found = { ...access, allowsCode };
      if (program !== "jg" || allowsCode) break;
    }
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const isFile = error.name !== "UsageError";
    return {
      lines: [error.message],
      fix: isFile ? `Run ${program} auth again.` : "Correct TYPESAFE_BASE_URL, or the saved base URL.",
    };
  }
  if (!found) {
    const which = readEnv("TYPESAFE_BASE_URL") ? "none for TYPESAFE_BASE_URL" : "none";
    return { lines: [`Key: ${which}, so ranking is local. A Jev key is optional.`, auth] };
  }

  const { endpoint, source, allowsCode } = found;
  const lines = [`Key: ${endpoint.apiKey ? "from" : "none needed for"} ${source}; model ${endpoint.model}.`];
  if (program === "jg" && !allowsCode) lines.push("Source code is not sent to Jev until you run jg auth.");
  const jev = new Jev(endpoint, { cache: false, signal });
  const answers = await jev.ask(STATE, { check: QUESTION });
  await jev.close();
  if (answers && answers.check.value > 0.5) {
    return { lines: [...lines, `Jev connection verified through ${endpoint.label}.`] };
  }

  const { http, message = "it said no to a question whose answer is yes" } = jev.failure ?? {};
  lines.push(
    `Jev connection check failed through ${endpoint.label}${http ? ` (HTTP ${http.status})` : ""}.`,
    http ? `Provider: ${http.detail}` : `Cause: ${message}.`,
  );
  return { lines, fix: fixFor(jev.failure, source.endsWith("_KEY") ? `Correct ${source}.` : auth) };
}

function fixFor(failure: JevError | undefined, replaceKey: string): string {
  const status = failure?.http?.status;
  if (failure?.fault === "firewall") return "A firewall refuses requests from here. Try another network or provider.";
  if (status === 401 || status === 403 || !status && failure?.fault === "fatal") return replaceKey;
  if (status === 402) return "Add credit to the account.";
  if (status === 408 || status === 429 || (status ?? 0) >= 500) return "The provider is busy or down. Try again later.";
  if (failure && !status) return "Check the network, HTTPS_PROXY and the base URL.";
  return "Check the base URL and the model's name (TYPESAFE_DEFAULT_MODEL, or --model of auth).";
}
