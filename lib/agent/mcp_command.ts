import type { Command } from "../cli/command.ts";
import { JUDGES } from "../settings/options.ts";
import type { CodeSearch } from "./mcp/search_code_tool.ts";
import { setupCommand } from "./setup_command.ts";

/** `mcp`: a stdio server. It is handed the code search, as nothing in lib/ imports grep/. */
export function createCommand({ searchCode }: { searchCode: CodeSearch }): Command {
  return setupCommand({
    name: "jevfetch mcp",
    about: "Serves the tools read_page, search_code and search_web to an MCP client, on stdin and stdout.\n" +
      "Files are read only under the client's roots, or else the working folder.",
    examples: "  claude mcp add jevfetch -- jevfetch mcp\n  codex mcp add jevfetch -- jevfetch mcp",
    flags: {
      "allow-private": { type: "switch", help: "Let the tools reach loopback and private addresses." },
      "judge": { type: "text", choices: JUDGES, help: "Who judges, for every call. Default: JEVFETCH_JUDGE, or auto." },
    },
    async run({ "allow-private": allowPrivate, judge }, { signal }) {
      const [{ serve }, { readPageTool }, { searchCodeTool }, { searchWebTool }] = await Promise.all([
        import("./mcp/serve.ts"),
        import("./mcp/read_page_tool.ts"),
        import("./mcp/search_code_tool.ts"),
        import("./mcp/search_web_tool.ts"),
      ]);
      await serve([readPageTool, searchCodeTool(searchCode), searchWebTool], { allowPrivate, judge }, signal);
    },
  });
}
