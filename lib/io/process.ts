import { basename } from "node:path";
import { isExecutable } from "./assets.ts";
import { readEnv } from "./env.ts";

export const commandArguments: string[] = Deno.args;

let givenName: string | undefined;

/** Settles what `programName` says, for an entry module that is one of the two commands. */
export function nameProgram(name: string): void {
  givenName = name;
}

/** Which of its two names the program was started under, unless JEVFETCH_PROGRAM says. */
export function programName(): "jg" | "jevfetch" {
  const name = givenName ?? readEnv("JEVFETCH_PROGRAM") ?? installedName() ?? basename(globalThis.process?.argv0 ?? "");
  return /^jg(\.exe)?$/i.test(name) ? "jg" : "jevfetch";
}

/** The NAME of `deno install -g -n NAME`. Its one trace is the config file's folder, which only Linux lets us see. */
function installedName(): string | undefined {
  if (isExecutable || Deno.permissions.querySync({ name: "read" }).state !== "granted") return undefined;
  try {
    const denoArguments = Deno.readTextFileSync("/proc/self/cmdline").split("\0").slice(0, -Deno.args.length - 1);
    return /\/\.([^/]+)\/deno\.json$/.exec(denoArguments[denoArguments.indexOf("--config") + 1])?.[1];
  } catch {
    return undefined;
  }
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
