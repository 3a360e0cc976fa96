import { Failure } from "../io/failure.ts";
import { askProvider, fitQuery } from "./ask_provider.ts";
import { type Channel, chooseChannels, HOW_TO_ADD_A_KEY, labelOf } from "./channels.ts";
import { Cooldowns } from "./cooldowns.ts";
import { clip, type Hit } from "./hits.ts";
import { ProviderRefusal } from "./providers/provider.ts";
import type { Settings } from "./settings.ts";

/** The whole chain gets this many times one provider's timeout. */
const CHAIN_TIMEOUTS = 2.5;

/** What came of one channel. */
interface Attempt {
  channel: Channel;
  hits?: Hit[];
  problem?: string;
  /** The problem has been reported lately. */
  stale?: boolean;
}

/**
 * Asks `sources` providers at once; one that fails or finds nothing yields to the next. Returns their lists in the
 * chain's order, and throws if no provider answered.
 */
export async function askChain(query: string, settings: Settings): Promise<{ lists: Hit[][]; warnings: string[] }> {
  const { signal, providerTimeoutMs } = settings;
  const attempts = (await chooseChannels(settings)).map((channel): Attempt => ({ channel }));
  const cooldowns = new Cooldowns(settings.cooldown);
  const deadline = Date.now() + providerTimeoutMs * CHAIN_TIMEOUTS;

  async function tryChannel(channel: Channel): Promise<Omit<Attempt, "channel">> {
    const skip = await cooldowns.reasonToSkip(channel);
    if (skip) return { problem: skip.reason, stale: !skip.isNews };
    const timeoutMs = Math.min(providerTimeoutMs, deadline - Date.now());
    if (timeoutMs <= 0) return { problem: "not asked, as the time was up" };
    const { sent, wasCut } = fitQuery(channel, query);
    try {
      const hits = await askProvider(channel, sent, { count: settings.num, timeoutMs, signal });
      await cooldowns.clear(channel);
      return { hits, problem: wasCut ? `took only the first ${sent.length} characters of the query` : undefined };
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof Failure)) throw error;
      if (error instanceof ProviderRefusal) await cooldowns.start(channel, error);
      return { problem: clip(withoutKey(error.message, channel), 300) };
    }
  }

  const waiting = [...attempts];
  async function findOneList(): Promise<void> {
    for (let attempt = waiting.shift(); attempt; attempt = waiting.shift()) {
      if (Object.assign(attempt, await tryChannel(attempt.channel)).hits?.length) return;
    }
  }
  await Promise.all(attempts.slice(0, settings.multi ? undefined : settings.sources).map(findOneList));

  const lineOf = ({ channel, problem }: Attempt): string => `${labelOf(channel)}: ${problem!.replace(/\.$/, "")}.`;
  if (!attempts.some(({ hits }) => hits)) {
    const advice = attempts.some(({ stale }) => stale !== undefined)
      ? ["`jevfetch search cooldown clear` ends the cooldowns."]
      : [];
    const lines = ["No search provider answered.", ...attempts.map(lineOf), ...advice, HOW_TO_ADD_A_KEY];
    throw new Failure("NoProvider", lines.join(" "));
  }
  return {
    lists: attempts.map(({ hits }) => hits ?? []),
    warnings: attempts.filter(({ problem, stale }) => problem && (!stale || settings.verbose)).map(lineOf),
  };
}

/** A server's own message may repeat the key. A very short one is a placeholder, and may be an ordinary word. */
function withoutKey(message: string, { key = "" }: Channel): string {
  return key.length < 8 ? message : message.replaceAll(key, "[key]");
}
