import { readEnv } from "../io/env.ts";
import { credentialsFile, readCredentials, readJevgrepAccount, readWebctlAccount } from "../settings/credentials.ts";
import { type Account, accountAt, type Endpoint, endpointOf, isOnLoopback } from "../settings/jev_providers.ts";
import type { CommonOptions } from "../settings/options.ts";

export const KEY_VARIABLES = ["TYPESAFE_API_KEY", "JEV_API_KEY"];

export interface AccessOptions extends Pick<CommonOptions, "apiKey" | "jevBaseUrl" | "model"> {
  /** In place of webctl's usual keys file. */
  keysFile?: string;
}

/** One way to reach Jev. */
export interface Access {
  endpoint: Endpoint;
  /** The variable or file that it came from. */
  source: string;
}

/** The ways to reach Jev, best first. A file is read only when the caller asks for more than came before it. */
export async function* findAccess(options: AccessOptions = {}): AsyncGenerator<Access> {
  const model = options.model ?? readEnv("TYPESAFE_DEFAULT_MODEL");
  const baseUrl = options.jevBaseUrl ?? readEnv("TYPESAFE_BASE_URL");
  const asked: Account = baseUrl ? accountAt(baseUrl) : { provider: "typesafe" };
  const askedUrl = endpointOf(asked).url;

  const variable = KEY_VARIABLES.find(readEnv);
  const apiKey = options.apiKey ?? (variable && readEnv(variable));
  if (apiKey) {
    yield { endpoint: endpointOf({ ...asked, apiKey, model }), source: options.apiKey ? "apiKey" : variable! };
  }

  for (const read of [readOwnAccount, readJevgrepAccount, () => readWebctlAccount(options.keysFile)]) {
    const saved = await read();
    if (!saved) continue;
    const endpoint = endpointOf({ ...saved.account, model: model ?? saved.account.model });
    // A saved key goes only to the endpoint saved with it.
    if (!baseUrl || endpoint.url === askedUrl) yield { endpoint, source: saved.file };
  }

  if (!apiKey && isOnLoopback(askedUrl)) {
    yield { endpoint: endpointOf({ ...asked, model }), source: "TYPESAFE_BASE_URL" };
  }
}

/** Whether `jg auth`, ours or jevgrep's, allowed source code to go to this endpoint. */
export async function hasCodeConsent({ url }: Endpoint): Promise<boolean> {
  const jevgrepUrl = async () => {
    const saved = await readJevgrepAccount();
    return saved && endpointOf(saved.account).url;
  };
  const allowed = (await readCredentials()).codeConsent ?? await jevgrepUrl();
  return Boolean(allowed) && (allowed === url || isOnLoopback(url));
}

async function readOwnAccount() {
  const { jev } = await readCredentials();
  return jev && { account: jev, file: credentialsFile()! };
}
