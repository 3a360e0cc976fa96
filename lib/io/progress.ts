import { isTerminal, printError } from "./terminal.ts";

/** Told what a long job is doing now. An empty message means that it is over. A download says that it is one. */
export type Progress = (message: string, kind?: "download") => void;

/** One line on stderr that each message overwrites; silent unless stderr is a terminal. */
export function terminalProgress(): Progress {
  return isTerminal("stderr") ? (message) => printError(`\r\x1b[K${message}`) : () => {};
}

/** As `terminalProgress`, but elsewhere a line for each message about a download, which a log should show too. */
export function downloadProgress(): Progress {
  return isTerminal("stderr") ? terminalProgress() : (message, kind) => kind && printError(`${message}\n`);
}
