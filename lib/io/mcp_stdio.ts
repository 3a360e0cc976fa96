import process from "node:process";
// @ts-types="@modelcontextprotocol/sdk/server/stdio"
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

/** MCP on stdin and stdout. `ended` resolves when the client has gone, which the SDK's transport does not notice. */
export function openMcpStdio(): { transport: StdioServerTransport; ended: Promise<void> } {
  const ended = new Promise<void>((resolve) => {
    process.stdin.on("end", resolve);
    process.stdout.on("error", () => resolve());
  });
  return { transport: new StdioServerTransport(process.stdin, process.stdout), ended };
}
