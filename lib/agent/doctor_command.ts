import type { Command } from "../cli/command.ts";
import { checkJev } from "./check_jev.ts";
import { checkBrowser, checkCache, checkEncoder, type Finding } from "./check_machine.ts";
import { type Program, say, setupCommand } from "./setup_command.ts";

/** `doctor`: tries each part that depends on this machine or on a key, and gives the fix for what fails. */
export function createCommand({ program }: { program: Program }): Command {
  return setupCommand({
    name: `${program} doctor`,
    about: `Checks the Jev key and endpoint${program === "jg" ? "" : ", the browser, the encoder"} and the cache.\n` +
      "With a key it asks Jev one made-up question. Having no key is not a failure.",
    flags: {},
    async run(_flags, { signal }) {
      const checks: (() => Finding | Promise<Finding>)[] = [
        () => checkJev(program, signal),
        ...program === "jg" ? [] : [() => checkBrowser(signal), () => checkEncoder(signal)],
        checkCache,
      ];
      let failures = 0;
      for (const check of checks) {
        const { lines, fix } = await check();
        signal.throwIfAborted();
        say(...lines, ...fix ? [`  Fix: ${fix}`] : []);
        if (fix) failures++;
      }
      say(failures === 0 ? "All checks passed." : `${failures} of ${checks.length} checks failed.`);
      return failures === 0 ? 0 : 1;
    },
  });
}
