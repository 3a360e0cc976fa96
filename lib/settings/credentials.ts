import { join } from "node:path";
import { readEnv } from "../io/env.ts";
import { Failure, messageOf } from "../io/failure.ts";
import { readIfPresent, writeAtomically } from "../io/files.ts";
import { configFolder, configHome, homeFolder } from "../io/folders.ts";
import { type Account, type ProviderName, PROVIDERS } from "./jev_providers.ts";

const FORMAT_VERSION = 1;
const WEBCTL_KEY = /\b((jev|brave|exa|parallel|tavily)_api_key|searxng_url)\b/;

/** What `auth` saves. */
export interface Credentials {
  jev?: Account;
  /** The URL that `jg auth` allowed source code to be sent to; empty once that was withdrawn. */
  codeConsent?: string;
  /** Keys by search provider. Under `searxng` is the server's URL. */
  search?: Record<string, string>;
}

/** A Jev account from a file. */
export interface SavedAccount {
  account: Account;
  file: string;
}

export function credentialsFile(): string | undefined {
  const folder = configFolder();
  return folder && join(folder, "credentials.json");
}

export async function readCredentials(): Promise<Credentials> {
  const file = credentialsFile();
  const saved = await readObject(file);
  if (!saved) return {};
  const { version, jev, codeConsent, search = {} } = saved;
  if (Number(version) > FORMAT_VERSION) {
    throw new Failure("NewerCredentials", `${file} has format version ${version}, which needs a newer jevfetch.`);
  }
  if (Number(version) !== FORMAT_VERSION) throw unreadable(file!, `it lacks "version": ${FORMAT_VERSION}`);
  const isSound = isOptionalText(codeConsent) && isObject(search) &&
    Object.values(search).every(isOptionalText);
  if (!isSound) throw unreadable(file!, "codeConsent and the keys under search must be text");
  return { ...saved, jev: jev === undefined ? undefined : checkedAccount(jev, file!) };
}

export function writeCredentials(credentials: Credentials): void {
  const file = credentialsFile();
  if (!file) throw new Failure("NoHome", "There is no folder to save a key in: set HOME or XDG_CONFIG_HOME.");
  writeAtomically(file, JSON.stringify({ version: FORMAT_VERSION, ...credentials }, null, 2) + "\n");
}

/** The account that jevgrep's own `jg auth` saved. */
export async function readJevgrepAccount(): Promise<SavedAccount | undefined> {
  const home = configHome();
  const file = home && join(home, "jevgrep", "credentials.json");
  const saved = await readObject(file);
  if (!file || !saved) return undefined;
  const { provider = "vercel", apiKey, baseURL: baseUrl, model } = saved;
  return { file, account: checkedAccount({ provider, apiKey, baseUrl, model }, file) };
}

/** The TypeSafe key in webctl's keys file. */
export async function readWebctlAccount(keysFile?: string): Promise<SavedAccount | undefined> {
  const { file, keys } = await readWebctlKeys(keysFile);
  return keys.jev_api_key ? { file: file!, account: { provider: "typesafe", apiKey: keys.jev_api_key } } : undefined;
}

/** The variable that holds a search provider's key, or SearXNG's URL. */
export function searchVariable(provider: string): string {
  return provider === "searxng" ? "SEARXNG_URL" : `${provider.toUpperCase()}_API_KEY`;
}

/**
 * The key of each named search provider that has one, and for `searxng` its URL: from its variable, else from our
 * file, else from webctl's (`keysFile`, WEBCTL_KEYS_FILE or ~/secrets/keys.json). Throws if a file is damaged.
 */
export async function readSearchKeys(
  providers: readonly string[],
  keysFile?: string,
): Promise<Record<string, string | undefined>> {
  const { search = {} } = await readCredentials();
  const { keys } = await readWebctlKeys(keysFile);
  return Object.fromEntries(providers.map((name) => {
    const variable = searchVariable(name);
    return [name, readEnv(variable) ?? (search[name] || keys[variable.toLowerCase()])];
  }));
}

async function readWebctlKeys(named?: string): Promise<{ file?: string; keys: Record<string, string | undefined> }> {
  const home = homeFolder();
  const file = named ?? readEnv("WEBCTL_KEYS_FILE") ?? (home && join(home, "secrets", "keys.json"));
  const saved = named ?? readEnv("WEBCTL_KEYS_FILE") ? await readObject(file) : await readIfWebctls(file);
  if (named && !saved) throw unreadable(named, "there is no such file");
  const texts = Object.entries(saved ?? {}).filter((entry): entry is [string, string] => typeof entry[1] === "string");
  return { file, keys: Object.fromEntries(texts.map(([name, value]) => [name, value || undefined])) };
}

/** Other programs use the same path. A file there is webctl's, and its damage an error, only if it names one of its keys. */
async function readIfWebctls(file: string | undefined): Promise<Record<string, unknown> | undefined> {
  const bytes = file && await Promise.resolve(file).then(readIfPresent).catch(() => {});
  const text = bytes ? (await import("../text/decode.ts")).decodeText(bytes) : "";
  return WEBCTL_KEY.test(text) ? readObject(file) : undefined;
}

async function readObject(file: string | undefined): Promise<Record<string, unknown> | undefined> {
  if (!file) return undefined;
  let parsed: unknown;
  try {
    const bytes = readIfPresent(file);
    if (!bytes) return undefined;
    const { decodeText } = await import("../text/decode.ts");
    parsed = JSON.parse(decodeText(bytes), (_, value) => typeof value === "string" ? value.trim() : value ?? undefined);
  } catch (error) {
    // A syntax error quotes the text around it, which may be a key.
    if (error instanceof SyntaxError) throw unreadable(file, "it is not JSON");
    // The file may well be sound, so it must not be replaced as a damaged one is.
    throw new Failure("UnreadableFile", `Could not read ${file}: ${messageOf(error)}.`);
  }
  if (!isObject(parsed)) throw unreadable(file, "it is not a JSON object");
  return parsed;
}

function checkedAccount(saved: unknown, file: string): Account {
  const { provider: written, apiKey, baseUrl, model } = isObject(saved) ? saved : {} as Record<string, unknown>;
  const provider = String(written).toLowerCase() as ProviderName;
  if (!Object.hasOwn(PROVIDERS, provider)) {
    throw unreadable(file, `its provider must be one of ${Object.keys(PROVIDERS).join(", ")}`);
  }
  if (!apiKey || ![apiKey, baseUrl, model].every(isOptionalText)) {
    throw unreadable(file, "its apiKey is missing, or a field is not text");
  }
  return { provider, apiKey, baseUrl, model: model || undefined } as Account;
}

function unreadable(file: string, cause: string): Failure {
  return new Failure("BadCredentials", `Could not read valid credentials from ${file}: ${cause}.`);
}

function isOptionalText(value: unknown): boolean {
  return value === undefined || typeof value === "string";
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
