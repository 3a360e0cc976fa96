import { type Cache, openCache } from "../io/cache.ts";
import { type Channel, labelOf } from "./channels.ts";
import { type CooldownRules, describeDuration } from "./cooldown_rules.ts";
import type { ProviderRefusal } from "./providers/provider.ts";

const HOUR_MS = 3_600_000;
/** For this long after a cooldown ends, the next refusal takes the next step. */
const REMEMBERED_MS = 24 * HOUR_MS;

/** A provider's rest. Times are milliseconds since 1970. */
export interface Cooldown {
  /** From 1. */
  step: number;
  until: number;
  reason: string;
  triedAt: number;
  reportedAt: number;
}

/**
 * The providers that refused lately. Each has its own cache entry, so parallel runs share them without losing another
 * provider's. The entry belongs to one key and address: a new key starts afresh.
 */
export class Cooldowns {
  #store: Cache;

  constructor(private rules: CooldownRules, private now: () => number = Date.now) {
    this.#store = openCache("cooldowns", { version: 1, maxBytes: 1 << 20, enabled: rules.enabled });
  }

  /** The cooldown in force, if any. */
  async active(channel: Channel): Promise<Cooldown | undefined> {
    const cooldown = await this.#read(channel);
    return cooldown && cooldown.until > this.now() ? cooldown : undefined;
  }

  /** Why not to ask the channel now, if there is a reason. `isNews` is true once an hour. */
  async reasonToSkip(channel: Channel): Promise<{ reason: string; isNews: boolean } | undefined> {
    const cooldown = await this.active(channel);
    if (!cooldown) return undefined;
    const now = this.now();
    if (cooldown.step >= this.rules.stepsMs.length && now - cooldown.triedAt >= this.rules.probeMs) {
      await this.#write(channel, { ...cooldown, triedAt: now });
      return undefined;
    }
    const isNews = now - cooldown.reportedAt >= HOUR_MS;
    if (isNews) await this.#write(channel, { ...cooldown, reportedAt: now });
    return { reason: this.describe(cooldown), isNews };
  }

  /** Starts a cooldown: as long as the provider asked for, else the next step. */
  async start(channel: Channel, { limit, waitMs, message }: ProviderRefusal): Promise<void> {
    const { stepsMs, quotaStart } = this.rules;
    const now = this.now();
    const last = await this.#read(channel);
    // Runs that were refused side by side take one step together.
    const next = last ? last.step + Number(last.until <= now) : 1;
    const step = Math.min(Math.max(next, limit === "quota" ? quotaStart : 1), stepsMs.length);
    const until = now + Math.min(waitMs ?? stepsMs[step - 1], Math.max(...stepsMs));
    await this.#write(channel, { step, until, reason: message, triedAt: now, reportedAt: 0 });
  }

  /** Forgets the channel's refusals. */
  async clear(channel: Channel): Promise<void> {
    if (await this.#read(channel)) await this.#write(channel, null);
  }

  describe({ until, reason, step }: Cooldown): string {
    const left = describeDuration(until - this.now());
    return `cooling down for ${left} more, step ${step} of ${this.rules.stepsMs.length}: ${reason}`;
  }

  async #read(channel: Channel): Promise<Cooldown | undefined> {
    const cooldown = await this.#store.readJson<Cooldown | null>(entryOf(channel));
    return cooldown && this.now() - cooldown.until < REMEMBERED_MS ? cooldown : undefined;
  }

  #write(channel: Channel, cooldown: Cooldown | null): Promise<void> {
    return this.#store.writeJson(entryOf(channel), cooldown);
  }
}

/** The cache stores only a hash of this. */
function entryOf(channel: Channel): string {
  return [labelOf(channel), channel.base, channel.key].join("\n");
}
