import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isWindows } from "../io/env.ts";
import { isObject } from "../settings/credentials.ts";
import { agentFolder } from "./agents.ts";
import { appendToJsonList } from "./append_to_json_list.ts";
import { type ConfigChange, parsed, unsafe } from "./config_change.ts";

const ALLOWED = ["jevfetch", "jg"];
const DENIED = ALLOWED.flatMap((program) => [`${program} auth`, `${program} skill`]);

/** Claude Code's permission rules. On Windows it has a second tool that runs commands, with rules of its own. */
export function claudeRules(global: boolean, onWindows = isWindows): ConfigChange {
  const tools = onWindows ? ["Bash", "PowerShell"] : ["Bash"];
  const rulesFor = (commands: string[]): string[] =>
    tools.flatMap((tool) => commands.map((command) => `${tool}(${command}:*)`));
  const permissions = { allow: rulesFor(ALLOWED), deny: rulesFor(DENIED) };
  return {
    file: join(agentFolder("claude-code", global), "settings.json"),
    why: "Claude Code asks before each command. These rules allow reading, and keep keys and set-up to you.\n" +
      "jevfetch reads files only under the working folder; jg reads any folder that it is given.",
    snippetFor: () => JSON.stringify({ permissions }, null, 2),
    addTo: (text) => addRules(text, permissions),
  };
}

/** Inserts the missing rules into the text, so that everything else stays as it was written. */
function addRules(original: string, permissions: Record<string, string[]>): string {
  let text = original.trim() ? original : "{}\n";
  const settings = parsed(JSON.parse, text);
  if (!isObject(settings) || !isObject(settings.permissions ?? {})) throw unsafe("it is not laid out as expected");
  for (const [kind, rules] of Object.entries(permissions)) {
    const present = (settings.permissions as Record<string, unknown> | undefined)?.[kind] ?? [];
    if (!Array.isArray(present)) throw unsafe(`permissions.${kind} is not a list`);
    const missing = rules.filter((rule) => !present.includes(rule));
    for (const rule of missing) text = appendToJsonList(text, ["permissions", kind], rule);
    ((settings.permissions ??= {}) as Record<string, unknown>)[kind] = [...present, ...missing];
  }
  // If a key stands twice, the edit may have gone to the copy that JSON ignores.
  if (!isDeepStrictEqual(parsed(JSON.parse, text), settings)) throw unsafe("it is not laid out as expected");
  return text;
}
