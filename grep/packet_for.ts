import { renderPacket, searchCode, type SearchCodeOptions } from "./search_code.ts";

/** The text that `jg` would print, for callers such as the MCP server. */
export async function packetFor(question: string, root: string, options: SearchCodeOptions): Promise<string> {
  return renderPacket(await searchCode(question, { ...options, root }));
}
