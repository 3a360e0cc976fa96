import { readEnv } from "../io/env.ts";
import { Failure, usageError } from "../io/failure.ts";
import { readBytes, writeAtomically } from "../io/files.ts";
import { printError } from "../io/terminal.ts";
import {
  type Credentials,
  credentialsFile,
  readCredentials,
  readSearchKeys,
  searchVariable,
  writeCredentials,
} from "../settings/credentials.ts";
import { findAccess, hasCodeConsent, KEY_VARIABLES } from "../jev/find_access.ts";
import { type Account, endpointOf } from "../settings/jev_providers.ts";

/** The search providers that can be set up. */
export const SEARCH_LABELS: Record<string, string> = {
  brave: "Brave",
  exa: "Exa",
  tavily: "Tavily",
  parallel: "Parallel",
  searxng: "SearXNG",
};

/** Consent for code belongs to one endpoint, and ends when the account moves to another. */
export async function saveAccount(jev: Account, allowsCode: boolean): Promise<void> {
  const saved = await readToChange();
  const { url } = endpointOf(jev);
  const kept = saved.codeConsent && (saved.codeConsent === url ? url : "");
  writeCredentials({ ...saved, jev, codeConsent: allowsCode ? url : kept });
  warnIfOverridden(KEY_VARIABLES);
}

export async function saveSearchKey(provider: string, key: string): Promise<void> {
  const saved = await readToChange();
  writeCredentials({ ...saved, search: { ...saved.search, [provider]: key } });
  warnIfOverridden([searchVariable(provider)]);
}

/** Removes `jev`, `code` or a search provider from our file, and says what still applies. */
export async function removeKey(name: string): Promise<string[]> {
  const saved = await readCredentials();
  const { [name]: searchKey, ...search } = saved.search ?? {};
  if (name === "code") {
    writeCredentials({ ...saved, codeConsent: "" });
  } else if (saved.jev && (name === "jev" || name === saved.jev.provider)) {
    writeCredentials({ ...saved, jev: undefined, codeConsent: saved.codeConsent && "" });
  } else if (typeof searchKey === "string") {
    writeCredentials({ ...saved, search });
  } else {
    const names = [...saved.jev ? ["jev"] : [], "code", ...Object.keys(search)];
    throw usageError(`Nothing is saved under that name. --remove takes: ${names.join(", ")}.`);
  }
  return [`Removed ${name}. Now in use:`, ...await listKeys()];
}

/** Where each key comes from. No part of a key is shown. */
export async function listKeys(): Promise<string[]> {
  const lines: string[] = [];
  for await (const { endpoint, source } of findAccess()) {
    const use = await hasCodeConsent(endpoint) ? "code may be sent" : "no code is sent";
    lines.push(`jev: ${endpoint.label}, model ${endpoint.model}, from ${source}; ${use}`);
  }
  if (lines.length === 0) lines.push("jev: no key");
  const { search = {} } = await readCredentials();
  for (const [name, key] of Object.entries(await readSearchKeys(Object.keys(SEARCH_LABELS)))) {
    const variable = searchVariable(name);
    const source = readEnv(variable) ? variable : search[name] ? credentialsFile() : "webctl's keys file";
    if (key) lines.push(`${name}: from ${source}`);
  }
  return lines;
}

/** A damaged file must not block saving a key, but may hold others, so a copy is kept. */
async function readToChange(): Promise<Credentials> {
  try {
    return await readCredentials();
  } catch (error) {
    if (!(error instanceof Failure && error.name === "BadCredentials")) throw error;
    const copy = `${credentialsFile()}.${Date.now()}.damaged`;
    writeAtomically(copy, readBytes(credentialsFile()!));
    printError(`${error.message} It is kept as ${copy}.\n`);
    return {};
  }
}

function warnIfOverridden(variables: string[]): void {
  const set = variables.find(readEnv);
  if (set) printError(`${set} is set, and comes before what is saved.\n`);
}
