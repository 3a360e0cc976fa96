/**
 * An expected failure with a cause that a user can act on. `name` says which kind it is (`ConnectError`,
 * `RefusedAddress`, `UsageError`, ...) and `message` is one sentence.
 */
export class Failure extends Error {
  /** Names the kind of failure and says what happened. */
  constructor(name: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = name;
  }
}

/** The message of anything thrown, on one line. */
export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\s+/g, " ").trim();
}
