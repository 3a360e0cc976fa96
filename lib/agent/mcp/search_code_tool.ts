import { z } from "zod";
import type { Progress } from "../../io/progress.ts";
import { readablePath } from "../../io/readable.ts";
import type { JudgeName } from "../../settings/options.ts";
import type { Tool } from "./tool.ts";

/** Searches a folder and gives the packet that `jg` would print. */
export type CodeSearch = (question: string, root: string, options: {
  limit?: number;
  exclude?: string[];
  maxOutputBytes?: number;
  judge?: JudgeName;
  signal: AbortSignal;
  progress: Progress;
}) => Promise<string>;

const input = z.strictObject({
  question: z.string().trim().min(1).describe("The behaviour or bug, with any identifiers that you know."),
  root: z.string().optional().describe("The folder to search. Default: the project."),
  limit: z.int().min(1).optional().describe("The most files to return."),
  exclude: z.array(z.string()).optional().describe("Paths to skip, as in .gitignore."),
  max_output_bytes: z.int().min(256).optional(),
});

export function searchCodeTool(searchCode: CodeSearch): Tool<typeof input> {
  return {
    name: "search_code",
    title: "Search code",
    description: "Find where and how something is done in this project. Returns the files and declarations that " +
      "answer a question, with numbered source. Use before broad grepping; use grep for an exact string.",
    input,
    reachesWeb: false,
    async run({ question, root = ".", limit, exclude, max_output_bytes: maxOutputBytes }, call) {
      const { judge, signal, progress } = call;
      const folders = await call.folders();
      const folder = readablePath(root, `search within ${folders.join(" or ")}`, folders);
      const text = await searchCode(question, folder, { limit, exclude, maxOutputBytes, judge, signal, progress });
      const others = root === "." ? folders.slice(1) : [];
      return { text: others.length > 0 ? `Searched ${folder}. Other roots: ${others.join(", ")}\n${text}` : text };
    },
  };
}
