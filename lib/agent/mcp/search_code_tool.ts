import { isAbsolute, join } from "node:path";
import { z } from "zod";
import type { Progress } from "../../io/progress.ts";
import { readablePath } from "../../io/readable.ts";
import type { JudgeName } from "../../settings/options.ts";
import type { Tool } from "./tool.ts";

/** Searches or navigates a folder or file, and gives the text that `jg` would print. */
export type CodeSearch = (question: string, root: string, options: {
  expect?: string | string[];
  patterns?: string[];
  refs?: string;
  show?: string;
  outline?: boolean;
  limit?: number;
  exclude?: string[];
  maxOutputBytes?: number;
  judge?: JudgeName;
  signal: AbortSignal;
  progress: Progress;
}) => Promise<string>;

const input = z.strictObject({
  question: z.string().trim().min(1).optional().describe("The behaviour or bug, with any identifiers that you know."),
  expect: z.union([z.string(), z.array(z.string())]).optional()
    .describe("Always give it with a question: words, names and phrases that the code may hold, with commas between."),
  patterns: z.array(z.string()).optional()
    .describe("Regular expressions, as for ripgrep; every match is printed or counted. The question is then optional."),
  refs: z.string().optional().describe("In place of a question: a name, to list its definitions and every use."),
  show: z.string().optional().describe("In place of a question: NAME, Class.method or FILE:LINE, to print it whole."),
  outline: z.string().optional().describe(
    "In place of a question: a file to list its declarations, or a folder to map.",
  ),
  root: z.string().optional().describe("The folder or file to search. Default: the project."),
  limit: z.int().min(1).optional().describe("How many files to return."),
  exclude: z.array(z.string()).optional().describe("Paths to skip, as in .gitignore."),
  max_output_bytes: z.int().min(256).optional(),
});

export function searchCodeTool(searchCode: CodeSearch): Tool<typeof input> {
  return {
    name: "search_code",
    title: "Search code",
    description: "Find where and how something is done in this project. Returns the best declarations whole, then " +
      "matching lines under their functions, with line numbers. Use before grepping or opening files.",
    input,
    reachesWeb: false,
    async run({ question = "", root = ".", outline, max_output_bytes: maxOutputBytes, ...asked }, call) {
      const { judge, signal, progress } = call;
      const folders = await call.folders();
      const named = outline === undefined ? root : isAbsolute(outline) ? outline : join(root, outline);
      const path = readablePath(named, `search within ${folders.join(" or ")}`, folders);
      const options = { ...asked, outline: outline !== undefined, maxOutputBytes, judge, signal, progress };
      const text = await searchCode(question, path, options);
      const others = named === "." ? folders.slice(1) : [];
      return { text: others.length > 0 ? `Searched ${path}. Other roots: ${others.join(", ")}\n${text}` : text };
    },
  };
}
