import { readEnv } from "../io/env.ts";
import { Failure, usageError } from "../io/failure.ts";
import { type AccessOptions, findAccess, hasCodeConsent } from "../jev/find_access.ts";
import type { Endpoint } from "../settings/jev_providers.ts";
import { type JudgeName, JUDGES } from "../settings/options.ts";

/** Who judges. It decides whether text may leave this machine, and makes no request. */
export interface EndpointChoice {
  name: JudgeName;
  endpoint?: Endpoint;
  /** Why there is no endpoint, if Jev was wanted. */
  reason?: string;
}

/** The first endpoint that may see the material. Code needs consent: the `judge` option, or `jg auth`. */
export async function chooseEndpoint(
  options: AccessOptions & { judge?: JudgeName },
  material: "text" | "code",
): Promise<EndpointChoice> {
  const name = (options.judge ?? readEnv("JEVFETCH_JUDGE")?.toLowerCase() ?? "auto") as JudgeName;
  if (!JUDGES.includes(name)) {
    throw usageError(`JEVFETCH_JUDGE takes one of ${JUDGES.join(", ")}; not ${JSON.stringify(name)}.`);
  }
  if (name === "local" || name === "words") return { name };

  const fix = material === "code" ? ". Run jg auth or use jg auth --provider NAME --stdin." : "";
  let choice: EndpointChoice = { name, reason: name === "jev" ? `TYPESAFE_API_KEY is not set${fix}` : "no Jev key" };
  try {
    for await (const { endpoint } of findAccess(options)) {
      if (material === "text" || options.judge === "jev" || await hasCodeConsent(endpoint)) return { name, endpoint };
      choice = { name: "auto", reason: "code goes to Jev only after jg auth or with --judge jev" };
    }
    return choice;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { name, reason: error.message.replace(/\.$/, "") };
  }
}
