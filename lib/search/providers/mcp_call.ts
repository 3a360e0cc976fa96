import type { Failure } from "../../io/failure.ts";
import { type JsonObject, jsonObjectIn, objectOf, objectsOf, stringOf } from "../json_values.ts";
import {
  postJson,
  providerError,
  ProviderRefusal,
  type ProviderRequest,
  type Reply,
  requireSuccess,
} from "./provider.ts";

/** One call to a tool of a hosted MCP server, with no handshake. */
export function toolRequest(url: string, name: string, args: JsonObject): ProviderRequest {
  return postJson(url, { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } }, {
    accept: "application/json, text/event-stream",
  });
}

/** The call's result, from a JSON reply or an event stream. */
export function toolResult(reply: Reply): JsonObject {
  requireSuccess(reply);
  const message = [reply.text, ...eventsOf(reply.text)].map(jsonObjectIn).find((one) => one?.result || one?.error);
  if (!message) throw providerError("the reply holds no MCP result");
  if (message.error) throw toolFailure(`MCP error: ${stringOf(objectOf(message.error).message)}`);
  return objectOf(message.result);
}

export function toolText(result: JsonObject): string {
  const text = objectsOf(result.content).map((part) => stringOf(part.text)).join("\n\n");
  if (result.isError) throw toolFailure(`its search tool failed: ${text}`);
  return text;
}

/** MCP has no code for a rate limit, so a server can report one only in words. */
function toolFailure(message: string): Failure {
  return /rate[ -]?limit/i.test(message) ? new ProviderRefusal("rate", "no key") : providerError(message);
}

function eventsOf(stream: string): string[] {
  return stream.split(/\r?\n\r?\n/).map((event) =>
    event.split(/\r?\n/).filter((line) => line.startsWith("data:")).map((line) => line.slice(5)).join("\n")
  );
}
