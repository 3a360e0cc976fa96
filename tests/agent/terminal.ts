import { commandLine, folderWith, start } from "../support/run.ts";
import { onPath } from "../support/needs.ts";

export const hasTerminal = onPath("python3");
const UNDER_PTY = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";

/** Runs the product at a real terminal, typing each `[prompt, keys]` reply once its prompt has appeared. */
export async function runAtTerminal(args, replies, { env, cwd = folderWith() }) {
  const child = start(args, { env, cwd, command: ["python3", "-c", UNDER_PTY, ...commandLine()] });
  const keyboard = child.stdin.getWriter();
  const giveUp = setTimeout(() => child.kill(), 60_000);
  const left = [...replies];
  let [screen, seen] = ["", 0];
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    screen += text;
    if (left.length > 0 && screen.includes(left[0][0], seen)) {
      seen = screen.length;
      await keyboard.write(new TextEncoder().encode(left.shift()[1]));
    }
  }
  clearTimeout(giveUp);
  await Promise.all([keyboard.close(), child.stderr.cancel()]);
  return { code: (await child.status).code, screen };
}
