/** One command of the executable. `main.ts` picks it, runs it, and reports what it throws on stderr. */
export interface Command {
  /** Runs with the arguments after the command's name and returns the exit code. Ctrl-C aborts `signal`. */
  run(args: string[], signal: AbortSignal): Promise<number>;
  /** The exit code for an error that `run` threw; 1 unless given. */
  exitCodeFor?(error: unknown): number;
  /** For error messages: the flag of each library option whose flag is not its own name with hyphens. */
  flagOf?: Record<string, string>;
}

export const EXIT_INTERRUPTED = 130;
