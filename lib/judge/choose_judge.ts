import { readEnv } from "../io/env.ts";
import { Failure, usageError } from "../io/failure.ts";
import type { Jev, JevOptions } from "../jev/client.ts";
import { type AccessOptions, findAccess, hasCodeConsent } from "../jev/find_access.ts";
import { type JudgeName, JUDGES } from "../settings/options.ts";
import { type Endpoint, isOnLoopback } from "../settings/jev_providers.ts";

/** `private` is text from a private address, a file, stdin, or a request with the user's own headers. */
export type Material = "public" | "private" | "code";

export interface JudgeOptions extends AccessOptions, Omit<JevOptions, "patient"> {
  /** JEVFETCH_JUDGE unless given, and then `auto`. */
  judge?: JudgeName;
  material: Material;
}

export interface JudgeChoice {
  judge: "jev" | "local" | "words";
  /** Present when `judge` is `jev`. Close it when done. */
  jev?: Jev;
  /** False under `--judge jev`, where the caller throws `jev.failure`, if there is one, in place of ranking locally. */
  mayFallBack: boolean;
  /** Why `auto` did not choose Jev, in words for the `# judge:` line. */
  reason?: string;
}

/** Decides who judges, and so whether text leaves this machine. It makes no request. */
export async function chooseJudge(options: JudgeOptions): Promise<JudgeChoice> {
  const judge = (options.judge ?? readEnv("JEVFETCH_JUDGE")?.toLowerCase() ?? "auto") as JudgeName;
  if (!JUDGES.includes(judge)) {
    const name = options.judge ? "judge" : "JEVFETCH_JUDGE";
    throw usageError(`${name} takes one of ${JUDGES.join(", ")}; not ${JSON.stringify(judge)}.`);
  }
  if (judge === "local" || judge === "words") return { judge, mayFallBack: true };

  const insisted = judge === "jev";
  const found = await findEndpoint(options, insisted);
  if (typeof found === "string" && !insisted) return { judge: "local", mayFallBack: true, reason: found };
  const { Jev } = await import("../jev/client.ts");
  return { judge: "jev", jev: new Jev(found, { ...options, patient: insisted }), mayFallBack: !insisted };
}

/** The first endpoint that may see the material, or why there is none. */
async function findEndpoint(options: JudgeOptions, insisted: boolean): Promise<Endpoint | string> {
  const fix = options.material === "code" ? ". Run jg auth or use jg auth --provider NAME --stdin." : "";
  let reason = insisted ? `TYPESAFE_API_KEY is not set${fix}` : "no Jev key";
  try {
    for await (const { endpoint } of findAccess(options)) {
      if (insisted || options.material === "public") return endpoint;
      if (options.material === "private") {
        return isOnLoopback(endpoint.url) ? endpoint : "private text stays here unless --judge jev";
      }
      if (await hasCodeConsent(endpoint)) return endpoint;
      reason = "code goes to Jev only after jg auth or with --judge jev";
    }
    return reason;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return error.message.replace(/\.$/, "");
  }
}
