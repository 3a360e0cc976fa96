import { fileURLToPath } from "node:url";
import {
  CLIENT_CAPABILITIES_META_KEY,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type McpServer,
  type Root,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { Failure, messageOf } from "../../io/failure.ts";
import { workingFolder } from "../../io/folders.ts";

const TIMEOUT_MS = 10_000;

/** From revision 2026-07-28 on, a server asks by ending the call with this result, and the client calls again. */
export function rootsRequest(): InputRequiredResult {
  return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
}

/**
 * The folders that a call may read: the client's roots, or else the working folder. Undefined if `rootsRequest` must
 * ask first. They are not kept between calls, since not every client says when they change.
 */
export async function allowedFolders({ server }: McpServer, { mcpReq }: ServerContext): Promise<string[] | undefined> {
  const declared = (mcpReq.envelope as Record<string, { roots?: object }> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
  if (!(declared ?? server.getClientCapabilities())?.roots) return foldersOf([]);
  if (declared) {
    const answer = inputResponse(mcpReq.inputResponses, "roots");
    return answer.kind === "roots" ? foldersOf(answer.roots) : undefined;
  }
  const { roots } = await server.listRoots(undefined, { signal: mcpReq.signal, timeout: TIMEOUT_MS }).catch((error) => {
    throw new Failure("NoRoots", `The client did not say which folders may be read: ${messageOf(error)}`);
  });
  return foldersOf(roots);
}

function foldersOf(roots: Root[]): string[] {
  return roots.length > 0 ? roots.map(({ uri }) => fileURLToPath(uri)) : [workingFolder()];
}
