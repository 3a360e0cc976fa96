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

/** Ends the program now, without waiting for idle connections or threads. */
export function exit(code: number): never {
  Deno.exit(code);
}
