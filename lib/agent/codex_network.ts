import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse as parseToml } from "smol-toml";
import { readEnv } from "../io/env.ts";
import { inHome } from "./agents.ts";
import { type ConfigChange, parsed, unsafe } from "./config_change.ts";

type Table = Record<string, unknown>;

interface Config {
  /** Names a permission profile. With one, Codex ignores `sandbox_workspace_write`. */
  default_permissions?: string;
  permissions?: Record<string, { extends?: string; network?: { enabled?: boolean } }>;
  sandbox_workspace_write?: { network_access?: boolean };
}

/** A key that must be true, and the path of its table. */
interface Switch {
  table: string[];
  key: string;
}

/** Lets the commands that Codex runs use the network. */
export function codexNetwork(): ConfigChange {
  return {
    file: join(readEnv("CODEX_HOME") ?? inHome(".codex"), "config.toml"),
    why: "Codex denies commands the network, which reading a page needs. This opens it to all its commands.",
    snippetFor(text): string {
      const config = tryToParse(text) ?? {};
      const wanted = switchFor(config);
      if (wanted) return `${headerOf(wanted)}\n${wanted.key} = true`;
      return `default_permissions = "online"\n\n[permissions.online]\n` +
        `extends = ${JSON.stringify(config.default_permissions)}\n\n[permissions.online.network]\nenabled = true`;
    },
    addTo(text): string {
      const config: Config = parsed(parseToml, text);
      if (hasNetwork(config)) return text;
      const wanted = switchFor(config);
      if (!wanted) throw unsafe("default_permissions names a profile that it does not define, so a new one is needed");
      return turnOn(text, wanted);
    },
  };
}

function hasNetwork({ default_permissions: profile, permissions = {}, sandbox_workspace_write }: Config): boolean {
  if (profile === undefined) return sandbox_workspace_write?.network_access === true;
  const inherited = new Set([profile]);
  for (const name of inherited) {
    const { network, extends: parent } = permissions[name] ?? {};
    if (network?.enabled !== undefined) return network.enabled;
    if (parent) inherited.add(parent);
  }
  return inherited.has(":danger-full-access");
}

/** Undefined for a profile that the file cannot change, such as the built-in `:workspace`. */
function switchFor({ default_permissions: profile, permissions }: Config): Switch | undefined {
  if (profile === undefined) return { table: ["sandbox_workspace_write"], key: "network_access" };
  return permissions?.[profile] && { table: ["permissions", profile, "network"], key: "enabled" };
}

function headerOf({ table }: Switch): string {
  return `[${table.map((name) => /^[\w-]+$/.test(name) ? name : JSON.stringify(name)).join(".")}]`;
}

/** Edits the text, which keeps comments and layout. Of several edits, it takes one that changes only that value. */
function turnOn(text: string, { table, key }: Switch): string {
  const wanted = tryToParse(text) as Table;
  table.reduce((parent, name) => parent[name] = { ...parent[name] as Table }, wanted)[key] = true;
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  const editsAt = (pattern: RegExp, replace: (found: string) => string): string[] =>
    [...text.matchAll(pattern)].map(({ 0: found, index }) =>
      text.slice(0, index) + replace(found) + text.slice(index + found.length)
    );
  const edited = [
    ...editsAt(/=\s*false/g, (value) => value.replace("false", "true")),
    ...editsAt(/^[ \t]*\[.*/gm, (header) => `${header}${end}${key} = true`),
    `${text}${text && end}${headerOf({ table, key })}${end}${key} = true${end}`,
  ].find((edit) => isDeepStrictEqual(tryToParse(edit), wanted));
  if (edited === undefined) throw unsafe(`it sets ${table.join(".")} in another form`);
  return edited;
}

/** Cloned, so that its tables compare as plain objects. */
function tryToParse(toml: string): Config | undefined {
  try {
    return structuredClone(parseToml(toml));
  } catch {
    return undefined;
  }
}
