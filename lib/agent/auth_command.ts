import type { Command } from "../cli/command.ts";
import type { FlagValues } from "../cli/flags.ts";
import { usageError } from "../io/failure.ts";
import { askAtTerminal } from "../io/prompt.ts";
import { giveUp } from "../io/scope.ts";
import { isTerminal, printError, readStdin } from "../io/terminal.ts";
import {
  type Account,
  endpointOf,
  isOnLoopback,
  parseBaseUrl,
  type ProviderName,
  PROVIDERS,
} from "../settings/jev_providers.ts";
import { decodeText } from "../text/decode.ts";
import { listKeys, removeKey, saveAccount, saveSearchKey, SEARCH_LABELS } from "./saved_keys.ts";
import { type Program, say, setupCommand } from "./setup_command.ts";

const MAX_KEY_BYTES = 8192;
const CODE_NOTICE = "jg will send the source code that it shortlists to this provider, with secrets masked.";

const FLAGS = {
  "provider": { type: "text", value: "NAME", help: "Whose key to save." },
  "stdin": { type: "switch", help: "Read the key from stdin, and ask nothing." },
  "base-url": { type: "text", value: "URL", help: "The server, for custom, cloudflare and searxng." },
  "model": { type: "text", value: "ID", help: "The model. Needed for custom; cloudflare takes none." },
  "list": { type: "switch", help: "Show what is set up, without the keys." },
  "remove": { type: "text", value: "NAME", help: "Forget jev, a search provider, or code (the consent to send it)." },
} as const;

type Flags = FlagValues<typeof FLAGS>;

/** `auth`: saves, lists and removes keys. Only under `jg` is a saved key also consent to send source code. */
export function createCommand({ program }: { program: Program }): Command {
  const providers = [...Object.keys(PROVIDERS), ...program === "jg" ? [] : Object.keys(SEARCH_LABELS)];
  return setupCommand({
    name: `${program} auth`,
    about: [
      "Saves a key in a file that only you can read. It makes no request.",
      program === "jg" ? CODE_NOTICE : "Source code is sent to Jev only after `jg auth`.",
      `Providers: ${providers.join(", ")}.`,
    ].join("\n"),
    examples: [
      `  ${program} auth`,
      `  ${program} auth --provider typesafe --stdin < key.txt`,
      `  ${program} auth --provider custom --base-url https://llm.example.org/v1 --model jev-latest`,
    ].join("\n"),
    flags: FLAGS,
    async run(flags) {
      giveUp("net", "run", "ffi");
      if ((flags.list || flags.remove !== undefined) && Object.keys(flags).length > 1) {
        throw usageError("--list and --remove take no other flag.");
      }
      if (flags.list) return say(...await listKeys());
      if (flags.remove !== undefined) return say(...await removeKey(flags.remove));

      const canAsk = isTerminal("stdin") && !flags.stdin;
      if (!canAsk && !(flags.provider && (flags.stdin || flags.provider === "searxng"))) {
        throw usageError(`Run ${program} auth at a terminal, or use ${program} auth --provider NAME --stdin.`);
      }
      const provider = (flags.provider ?? await askForProvider(providers)).toLowerCase();
      if (!providers.includes(provider)) throw usageError(`The provider must be one of ${providers.join(", ")}.`);
      const settings = await serverFor(provider, flags, canAsk);

      if (provider in SEARCH_LABELS) {
        await saveSearchKey(provider, settings.baseUrl ?? await readKey());
        return say(`${SEARCH_LABELS[provider]} ${settings.baseUrl ? "URL" : "key"} saved.`);
      }
      if (program === "jg" && canAsk) printError(CODE_NOTICE + "\n");
      const account: Account = { provider: provider as ProviderName, ...settings, apiKey: await readKey() };
      await saveAccount(account, program === "jg");
      say(`${endpointOf(account).label} key saved. Run ${program} doctor to verify access.`);
    },
  });
}

async function askForProvider(providers: string[]): Promise<string> {
  const labelOf = (name: string): string =>
    PROVIDERS[name as ProviderName]?.label ?? `${SEARCH_LABELS[name]}, for search`;
  printError(
    providers.map((name, at) => `${String(at + 1).padStart(3)}. ${name.padEnd(11)}${labelOf(name)}\n`).join(""),
  );
  const answer = await askAtTerminal(`Provider [${providers[0]}]: `);
  return providers[Number(answer || 1) - 1] ?? answer;
}

/** The base URL and model, from the flags or the terminal, checked before any key is read. */
async function serverFor(
  provider: string,
  flags: Flags,
  canAsk: boolean,
): Promise<Pick<Account, "baseUrl" | "model">> {
  async function valueOf(
    flag: "base-url" | "model",
    isNeeded: boolean,
    isAllowed: boolean,
  ): Promise<string | undefined> {
    if (flags[flag] !== undefined && !isAllowed) throw usageError(`${provider} takes no --${flag}.`);
    const ask = () => isNeeded && canAsk ? askAtTerminal(flag === "model" ? "Model: " : "Base URL: ") : undefined;
    const value = (flags[flag] ?? await ask())?.trim() || undefined;
    if (isNeeded && !value) throw usageError(`${provider} needs --${flag}.`);
    return value;
  }
  const hasServer = ["custom", "cloudflare", "searxng"].includes(provider);
  const written = await valueOf("base-url", hasServer, hasServer);
  const baseUrl = written && parseBaseUrl(written);
  if (baseUrl?.startsWith("http:") && provider !== "searxng" && !isOnLoopback(baseUrl)) {
    throw usageError("A key is saved only for an https URL, or for http on localhost.");
  }
  return {
    baseUrl,
    model: await valueOf("model", provider === "custom", provider in PROVIDERS && provider !== "cloudflare"),
  };
}

async function readKey(): Promise<string> {
  const key = isTerminal("stdin")
    ? await askAtTerminal("API key (hidden): ", { hidden: true })
    // A key file may be UTF-16, and end in blank lines.
    : decodeText(await readStdin(4 * MAX_KEY_BYTES)).trim();
  if (!key) throw usageError("The key is empty.");
  if (/[^!-~]/.test(key)) {
    throw usageError("A key is one word of ASCII characters; this has a space or another character.");
  }
  if (key.length > MAX_KEY_BYTES) throw usageError(`The key is longer than ${MAX_KEY_BYTES} bytes.`);
  return key;
}
