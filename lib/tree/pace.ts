const TURN_MS = 50;

/**
 * Long synchronous work awaits the returned function between steps. Now and then it lets other events run, such as
 * Ctrl-C or another MCP call, and calls `onTurn`. It throws once `signal` is aborted.
 */
export function pace(signal: AbortSignal | undefined, onTurn: () => void): () => Promise<void> | undefined {
  let due = Date.now() + TURN_MS;
  return () => {
    signal?.throwIfAborted();
    if (Date.now() < due) return undefined;
    due = Date.now() + TURN_MS;
    onTurn();
    return new Promise((resolve) => setTimeout(resolve));
  };
}
