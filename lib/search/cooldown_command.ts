import { print } from "../io/terminal.ts";
import { availableChannels, labelOf } from "./channels.ts";
import { Cooldowns } from "./cooldowns.ts";
import { providerNamed } from "./providers/all.ts";
import { resolveSettings } from "./settings.ts";
import type { SearchOptions } from "./types.ts";

/** `cooldown` lists the providers that are resting; `cooldown clear [PROVIDER]` ends their rest. */
export async function runCooldown([action, written]: string[], options: SearchOptions): Promise<void> {
  const only = providerNamed(written?.replace(/\+key$/, ""), () => "cooldown clear");
  const settings = await resolveSettings(options);
  const cooldowns = new Cooldowns(settings.cooldown);
  const lines: string[] = [];
  for (const channel of (await availableChannels(settings)).channels) {
    if (only && channel.name !== only) continue;
    const cooldown = await cooldowns.active(channel);
    if (action === "clear") await cooldowns.clear(channel);
    if (cooldown) lines.push(`${labelOf(channel)}: ${action === "clear" ? "cleared" : cooldowns.describe(cooldown)}`);
  }
  print(`${lines.join("\n") || `${only ?? "No provider"} is ${only ? "not " : ""}cooling down.`}\n`);
}
