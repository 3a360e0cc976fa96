import { isTerminal, printError } from "../io/terminal.ts";

/** Told what a long job is doing now. An empty message means that it is over. */
export type Progress = (message: string) => void;

/** One line on stderr that each message overwrites; silent unless stderr is a terminal. */
export function terminalProgress(): Progress {
  return isTerminal("stderr") ? (message) => printError(`\r\x1b[K${message}`) : () => {};
}
