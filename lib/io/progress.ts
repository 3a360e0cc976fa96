import { isTerminal, printError } from "./terminal.ts";

/** Told what a long job is doing now. An empty message means that it is over. */
export type Progress = (message: string) => void;

/** One line on stderr that each message overwrites; silent unless stderr is a terminal. */
export function terminalProgress(): Progress {
  return isTerminal("stderr") ? (message) => printError(`\r\x1b[K${message}`) : () => {};
}

/** As `terminalProgress`, but a line a message elsewhere: a download is slow enough that a log should show it too. */
export function downloadProgress(): Progress {
  return isTerminal("stderr") ? terminalProgress() : (message) => message && printError(`${message}\n`);
}
