import process from "node:process";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

/** MCP on stdin and stdout. `ended` resolves when the client has gone. */
export function openMcpStdio(): { transport: StdioServerTransport; ended: Promise<void> } {
  const { promise: ended, resolve } = Promise.withResolvers<void>();
  // The SDK takes the `onclose` hook for itself.
  class Transport extends StdioServerTransport {
    override close(): Promise<void> {
      return super.close().finally(resolve);
    }
  }
  return { transport: new Transport(process.stdin, process.stdout), ended };
}
