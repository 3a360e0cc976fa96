import type { CDPSession } from "puppeteer-core";
import type { Traffic } from "./relay.ts";

/** How far the page's clock is run ahead, so that its timers fire without being waited for. */
const FAST_FORWARD_MS = 5000;
/** A request that is silent for this long is taken for one that never ends. */
const STALLED_AFTER_MS = 4000;
/** The page is read as it stands after this long, however busy it is. */
const LONGEST_WAIT_MS = 10_000;
const POLL_MS = 15;

/** Resolves to whether the page has loaded, after two frames in which its observers and workers get their turn. */
const HAS_LOADED = `document.readyState === "complete" &&
  new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => resolve(true))))`;

/** Waits until a page has loaded, its timers have fired and the requests that those made have ended. */
export async function settle(session: CDPSession, traffic: Traffic, signal: AbortSignal): Promise<void> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  const isStalled = (): boolean => traffic.pending > 0 && Date.now() - traffic.changedAt > STALLED_AFTER_MS;

  async function waitUntil(condition: () => boolean): Promise<void> {
    while (!condition() && Date.now() < deadline) {
      signal.throwIfAborted();
      await new Promise((resume) => setTimeout(resume, POLL_MS));
    }
  }

  async function waitForQuiet(): Promise<void> {
    while (!isStalled() && Date.now() < deadline) {
      const before = traffic.changedAt;
      let loaded: boolean | undefined;
      session.send("Runtime.evaluate", { expression: HAS_LOADED, awaitPromise: true })
        // It fails when the page leaves for another.
        .then(({ result }) => loaded = result.value === true, () => loaded = false);
      await waitUntil(() => loaded !== undefined || isStalled());
      if (loaded && traffic.pending === 0 && traffic.changedAt === before) return;
      await waitUntil(() => traffic.pending === 0 || isStalled());
    }
  }

  async function fastForward(policy: "advance" | "pauseIfNetworkFetchesPending"): Promise<void> {
    let expired = false;
    session.once("Emulation.virtualTimeBudgetExpired", () => expired = true);
    await session.send("Emulation.setVirtualTimePolicy", {
      policy,
      budget: FAST_FORWARD_MS,
      maxVirtualTimeTaskStarvationCount: 100,
    });
    await waitUntil(() => expired || (policy !== "advance" && isStalled()));
  }

  await waitForQuiet();
  // The clock stands still while a request is under way, or the page's own time limits would cut it off.
  if (!isStalled()) await fastForward("pauseIfNetworkFetchesPending");
  if (isStalled()) await fastForward("advance");
}
