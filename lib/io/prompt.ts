import { Failure } from "./failure.ts";
import { printError } from "./terminal.ts";

const [CTRL_C, CTRL_D, BACKSPACE, LINE_FEED, RETURN, CTRL_U, DELETE] = [3, 4, 8, 10, 13, 21, 127];

/**
 * Asks on stderr and reads one line at the terminal, without showing it if `hidden`. Ctrl-C throws a Failure named
 * `Interrupted`; the end of input gives what was typed so far.
 */
export async function askAtTerminal(question: string, { hidden = false } = {}): Promise<string> {
  // Raw mode comes first, so that nothing pasted early is echoed.
  Deno.stdin.setRaw(true);
  const echo = hidden ? (): void => {} : printError;
  const decoder = new TextDecoder();
  const byte = new Uint8Array(1);
  const typed: string[] = [];
  try {
    printError(question);
    while (await Deno.stdin.read(byte) && ![RETURN, LINE_FEED, CTRL_D].includes(byte[0])) {
      if (byte[0] === CTRL_C) throw new Failure("Interrupted", "Interrupted.");
      if ([BACKSPACE, DELETE, CTRL_U].includes(byte[0])) {
        echo("\b \b".repeat(typed.splice(byte[0] === CTRL_U ? 0 : -1).length));
      } else if (byte[0] >= 32) {
        const letters = decoder.decode(byte, { stream: true });
        typed.push(...letters);
        echo(letters);
      }
    }
    return typed.join("").trim();
  } finally {
    Deno.stdin.setRaw(false);
    printError("\n");
  }
}
