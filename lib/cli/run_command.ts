import { trustSystemCertificates } from "../io/certificates.ts";
import { Failure, messageOf, UsageError } from "../io/failure.ts";
import { exit, onInterrupt } from "../io/process.ts";
import { printError } from "../io/terminal.ts";
import { type Command, EXIT_INTERRUPTED } from "./command.ts";

/** How long a command has after Ctrl-C to print what it has found. */
const GRACE_MS = 1500;

/** Runs a command and returns its exit code. Whatever it throws becomes one sentence on stderr. */
export async function runCommand(command: Command, args: string[], program: string, calledAs: string): Promise<number> {
  trustSystemCertificates();
  const interrupt = new AbortController();
  onInterrupt(() => {
    if (interrupt.signal.aborted) exit(EXIT_INTERRUPTED);
    interrupt.abort();
    setTimeout(() => exit(EXIT_INTERRUPTED), GRACE_MS);
  });
  try {
    return await command.run(args, interrupt.signal);
  } catch (error) {
    if (interrupt.signal.aborted) return EXIT_INTERRUPTED;
    const { oneLine } = await import("../text/printable.ts");
    printError(`${program}: ${oneLine(sentenceFor(error, command, calledAs))}\n`);
    return command.exitCodeFor?.(error) ?? 1;
  }
}

function sentenceFor(error: unknown, command: Command, calledAs: string): string {
  if (!(error instanceof Failure)) return messageOf(error);
  if (error.name === "JevError") return `Jev error: ${error.message}`;
  if (!(error instanceof UsageError)) return error.message;
  const message = error.worded((option) =>
    command.flagOf?.[option] ?? `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`
  );
  return message.includes("--help") ? message : `${message} Run ${calledAs} --help.`;
}
