import { basename } from "node:path";
import { readEnv } from "./env.ts";

export const commandArguments: string[] = Deno.args;

/** Which of its two names the program was started under. From source, JEVFETCH_PROGRAM says. */
export function programName(): "jg" | "jevfetch" {
  const argv0 = (globalThis as { process?: { argv0?: string } }).process?.argv0 ?? "";
  return /^jg(\.exe)?$/i.test(readEnv("JEVFETCH_PROGRAM") ?? basename(argv0)) ? "jg" : "jevfetch";
}

/** Calls `listener` on Ctrl-C, which then no longer ends the program by itself. */
export function onInterrupt(listener: () => void): void {
  Deno.addSignalListener("SIGINT", listener);
}

const nativeCalls = new Set<Promise<unknown>>();
let isExiting = false;

/** Makes a native call that runs on another thread. Exiting under one would crash, so `exit` waits for it. */
export function finishingBeforeExit<T>(call: () => Promise<T>): Promise<T> {
  if (isExiting) return new Promise(() => {});
  const running = call().finally(() => nativeCalls.delete(running));
  nativeCalls.add(running);
  return running;
}

/** Ends the program without waiting for idle connections. */
export async function exit(code: number): Promise<never> {
  isExiting = true;
  await Promise.allSettled(nativeCalls);
  Deno.exit(code);
}
