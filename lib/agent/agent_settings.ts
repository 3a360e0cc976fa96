import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse as parseToml } from "smol-toml";
import { Failure } from "../io/failure.ts";
import { isObject } from "../settings/credentials.ts";
import { agentFolder } from "./agents.ts";
import { appendToJsonList } from "./append_to_json_list.ts";

/** What an agent must be told before it runs our commands freely. */
export interface Setting {
  file: string;
  why: string;
  snippet: string;
  /** The file's text with the setting in it: the same text if it is there. Throws if it cannot be added safely. */
  addTo(text: string): string;
}

const PERMISSIONS = {
  allow: ["Bash(jevfetch:*)", "Bash(jg:*)"],
  deny: ["jevfetch", "jg"].flatMap((program) => [`Bash(${program} auth:*)`, `Bash(${program} skill:*)`]),
};
const [SANDBOX, NETWORK] = ["sandbox_workspace_write", "network_access"];

export function settingFor(agent: string, global: boolean): Setting | undefined {
  if (agent === "claude-code") {
    return {
      file: join(agentFolder(agent, global), "settings.json"),
      why: "Claude Code asks before each command. These rules allow reading, and keep keys and set-up to you.\n" +
        "jevfetch reads files only under the working folder; jg reads any folder that it is given.",
      snippet: JSON.stringify({ permissions: PERMISSIONS }, null, 2),
      addTo: addPermissions,
    };
  }
  if (agent === "codex") {
    return {
      file: join(agentFolder(agent, true), "config.toml"),
      why: "Codex denies commands the network, which reading a page needs. This opens it to all its commands.",
      snippet: `[${SANDBOX}]\n${NETWORK} = true`,
      addTo: addNetworkAccess,
    };
  }
}

/** Inserts the missing rules into the text, so that everything else stays as it was written. */
function addPermissions(original: string): string {
  let text = original.trim() ? original : "{}\n";
  const settings = parsed(JSON.parse, text);
  if (!isObject(settings) || !isObject(settings.permissions ?? {})) throw unsafe("it is not laid out as expected");
  for (const [kind, rules] of Object.entries(PERMISSIONS)) {
    const present = (settings.permissions as Record<string, unknown> | undefined)?.[kind] ?? [];
    if (!Array.isArray(present)) throw unsafe(`permissions.${kind} is not a list`);
    const missing = rules.filter((rule) => !present.includes(rule));
    for (const rule of missing) text = appendToJsonList(text, ["permissions", kind], rule);
    ((settings.permissions ??= {}) as Record<string, unknown>)[kind] = [...present, ...missing];
  }
  // As when a key stands twice, and the edit went to the one that does not count.
  if (!isDeepStrictEqual(parsed(JSON.parse, text), settings)) throw unsafe("it is not laid out as expected");
  return text;
}

/** Edits the text, which keeps comments and layout, and takes the edit that changes only the one value. */
function addNetworkAccess(text: string): string {
  const settings = parsed(parseToml, text);
  const sandbox = (settings[SANDBOX] ?? {}) as Record<string, unknown>;
  if (sandbox[NETWORK] === true) return text;
  const wanted = { ...settings, [SANDBOX]: { ...sandbox, [NETWORK]: true } };
  const end = lineEndOf(text);
  const edited = [
    ...[...text.matchAll(new RegExp(`(${NETWORK}\\s*=\\s*)false`, "g"))].map(({ 0: whole, 1: start, index }) =>
      `${text.slice(0, index)}${start}true${text.slice(index + whole.length)}`
    ),
    text.replace(new RegExp(`^[ \\t]*\\[\\s*${SANDBOX}\\s*\\].*`, "m"), `$&${end}${NETWORK} = true`),
    `${text}${text && end}[${SANDBOX}]${end}${NETWORK} = true${end}`,
  ].find((candidate) => parsesAs(candidate, wanted));
  if (edited === undefined) throw unsafe(`it sets ${SANDBOX} in another form`);
  return edited;
}

function parsed<Value>(parse: (text: string) => Value, text: string): Value {
  try {
    return parse(text);
  } catch {
    // A parser's own message quotes the file, which may hold keys.
    throw unsafe("it does not parse");
  }
}

function unsafe(cause: string): Failure {
  return new Failure("BadSettings", cause);
}

function parsesAs(toml: string, wanted: object): boolean {
  try {
    return isDeepStrictEqual(structuredClone(parseToml(toml)), structuredClone(wanted));
  } catch {
    return false;
  }
}

function lineEndOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}
