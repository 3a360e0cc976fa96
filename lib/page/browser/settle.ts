import type { CDPSession } from "puppeteer-core";
import type { Traffic } from "./relay.ts";

/**
 * The page's clock is run ahead by these steps, so that its timers fire without being waited for. Frames are drawn and
 * workers run in real time, between the steps.
 */
const CLOCK_STEPS_MS = [4500, 500];
/** A request for data that is silent for this long is taken for one that never ends. */
const STALLED_AFTER_MS = 4000;
/** There is no way to see that a worker is busy, so it is given this long after the last request. */
const WORKER_GRACE_MS = 300;
/** The page is read as it stands after this long, however busy it is. */
const LONGEST_WAIT_MS = 15_000;
const POLL_MS = 5;

/** Resolves to whether the page has loaded, after two frames in which its observers get their turn. */
const HAS_LOADED = `new Promise((resolve) =>
  requestAnimationFrame(() => requestAnimationFrame(() => resolve(document.readyState === "complete"))))`;

interface SettleOptions {
  hasWorkers(): boolean;
  /** When to stop waiting, at the latest. */
  readBy: number;
  signal: AbortSignal;
}

/**
 * Waits until a page has loaded, its timers have fired and the requests that those made have ended. False if the wait
 * was given up with the page still busy.
 */
export async function settle(
  session: CDPSession,
  traffic: Traffic,
  { hasWorkers, readBy, signal }: SettleOptions,
): Promise<boolean> {
  const deadline = Math.min(readBy, Date.now() + LONGEST_WAIT_MS);
  const silence = (): number => Date.now() - traffic.changedAt;
  const isStalled = (): boolean => traffic.pending > 0 && traffic.blocking === 0 && silence() > STALLED_AFTER_MS;
  const isIdle = (): boolean => isStalled() || traffic.pending === 0 && (!hasWorkers() || silence() > WORKER_GRACE_MS);

  async function waitUntil(condition: () => boolean): Promise<void> {
    while (!condition() && Date.now() < deadline) {
      signal.throwIfAborted();
      await new Promise((resume) => setTimeout(resume, POLL_MS));
    }
  }

  /** Whether the page has loaded and asked for nothing more. */
  async function drawFrames(): Promise<boolean> {
    const before = traffic.changedAt;
    let loaded: boolean | undefined;
    session.send("Runtime.evaluate", { expression: HAS_LOADED, awaitPromise: true })
      // It fails when the page leaves for another.
      .then(({ result }) => loaded = result.value === true, () => loaded = false);
    await waitUntil(() => loaded !== undefined || isStalled());
    await waitUntil(isIdle);
    return loaded === true && traffic.changedAt === before;
  }

  async function runClock(budget: number): Promise<void> {
    let expired = false;
    session.once("Emulation.virtualTimeBudgetExpired", () => expired = true);
    // The clock stands still while a request is under way, or the page's own time limits would cut it off.
    const policy = isStalled() ? "advance" : "pauseIfNetworkFetchesPending";
    await session.send("Emulation.setVirtualTimePolicy", { policy, budget, maxVirtualTimeTaskStarvationCount: 100 });
    await waitUntil(() => expired || (policy !== "advance" && isStalled()));
    if (!expired && policy !== "advance" && isStalled()) await runClock(budget);
  }

  while (!await drawFrames() && !isStalled() && Date.now() < deadline);
  for (const [step, budget] of CLOCK_STEPS_MS.entries()) {
    if (step > 0) await drawFrames();
    await runClock(budget);
  }
  return Date.now() < deadline && !isStalled();
}
