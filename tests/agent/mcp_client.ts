import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { commandLine, folderWith, freshEnv } from "../support/run.ts";

/**
 * An official client, connected to the real server: one pinned to revision 2026-07-28, or with `older` the SDK 1's,
 * which opens with `initialize`. `roots` may be changed later.
 */
export async function connect(
  { flags = [], env = {}, cwd = folderWith(), roots, older = false, command: [command, ...before] = commandLine() } =
    {},
) {
  const client = new (older ? OlderClient : Client)({ name: "test", version: "1" }, {
    capabilities: roots ? { roots: {} } : {},
    versionNegotiation: { mode: { pin: "2026-07-28" } },
  });
  if (roots) {
    client.setRequestHandler(
      older ? ListRootsRequestSchema : "roots/list",
      () => ({ roots: roots.map((path) => ({ uri: pathToFileURL(path).href })) }),
    );
  }
  const errors = [];
  client.onerror = (error) => errors.push(error);
  const server = { command, args: [...before, "mcp", ...flags], cwd, env: freshEnv(env) };
  await client.connect(new (older ? OlderTransport : StdioClientTransport)(server));
  return {
    client,
    async call(name, input, options) {
      const rest = older ? [undefined, options] : [options];
      const { content: [{ text }], isError } = await client.callTool({ name, arguments: input }, ...rest);
      return { text, isError };
    },
    async [Symbol.asyncDispose]() {
      await client.close();
      // Anything but MCP on the server's stdout shows here.
      assert.deepEqual(errors.filter((error) => error instanceof SyntaxError), []);
    },
  };
}

/** Runs a test with each of the two clients. It is given their `connect`. */
export function testEachRevision(name, body) {
  Deno.test(`${name} (2026-07-28)`, () => body(connect));
  Deno.test(`${name} (initialize)`, () => body((options) => connect({ ...options, older: true })));
}
