import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { readPage, resultText, sourceOf } from "../../page/reader.ts";
import type { Tool } from "./tool.ts";

const input = z.strictObject({
  url: z.string().trim().min(1).describe("A URL, or a file in the project."),
  question: z.union([z.string(), z.array(z.string())]).optional().describe("What you need from the page."),
  outline: z.boolean().optional().describe("List the headings, in place of a question."),
  section: z.string().optional().describe("Read one section, or ask within it: a name, #anchor, or A..B."),
  pages: z.string().optional().describe("The same for a PDF's pages, such as 3..5."),
  find: z.string().optional().describe("Return every block with this text, in place of a question."),
  full: z.boolean().optional().describe("Return the main content whole, in place of a question."),
  max_tokens: z.int().min(0).optional().describe("Default: 6000."),
  from: z.int().min(1).optional().describe("Go on where max_tokens cut a listing."),
  no_cache: z.boolean().optional().describe("Fetch the page afresh."),
});

export const readPageTool: Tool<typeof input> = {
  name: "read_page",
  title: "Read a page",
  description: "Get the passages of a web page, PDF or document that answer a question, word for word. Use in place " +
    "of fetching a whole page. A flag named in the output, such as --section, is the parameter of that name.",
  input,
  reachesWeb: true,
  async run({ url, question, max_tokens: maxTokens, no_cache: noCache, ...modes }, call) {
    const { allowPrivate, judge, signal, progress } = call;
    // Some clients fill every parameter, and leave those that they do not mean empty.
    const options = {
      ...modes,
      section: modes.section || undefined,
      pages: modes.pages || undefined,
      find: modes.find || undefined,
    };
    const questions = [question || []].flat();
    const folders = /^https?:\/\//i.test(url) ? undefined : await call.folders();
    // Stdin is the client's own line, so "-" is only a file's name.
    const source = sourceOf(
      url.startsWith("file://") ? fileURLToPath(url) : url === "-" ? resolve(folders![0], url) : url,
    );
    const result = await readPage(url, source, questions, {
      ...options,
      maxTokens,
      cache: !noCache,
      typed: false,
      folders,
      allowPrivate,
      judge,
      signal,
      progress,
    });
    return { text: resultText(result), isError: result.status === "fetch_error" };
  },
};
