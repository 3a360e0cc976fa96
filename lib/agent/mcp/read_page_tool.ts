import { fileURLToPath } from "node:url";
import { z } from "zod";
import { readPages, renderPage, sourceOf } from "../../page/reader.ts";
import type { Tool } from "./tool.ts";

const source = z.string().trim().min(1);
const input = z.strictObject({
  url: z.union([source, z.array(source).min(1)])
    .describe("A URL, or a file or folder of documents in the project; or a list of them, ranked together."),
  question: z.union([z.string(), z.array(z.string())]).optional().describe("What you need from it."),
  expect: z.union([z.string(), z.array(z.string())]).optional()
    .describe("Words and phrases that the answer may hold, with commas; or a list with those for each question."),
  outline: z.boolean().optional().describe("List the headings, or a folder's documents, in place of a question."),
  section: z.string().optional().describe("Read one section, or ask within it: a name, #anchor, or A..B."),
  pages: z.union([z.string(), z.int().min(1)]).optional().describe("The same for a PDF's pages, such as 3..5."),
  find: z.string().optional().describe("Return every block with this text, in place of a question."),
  full: z.boolean().optional().describe("Return the main content whole, in place of a question."),
  links: z.enum(["auto", "all", "none"]).optional().describe("Which link targets to print."),
  max_tokens: z.int().min(0).optional().describe("Default: 6000."),
  from: z.int().min(1).optional().describe("Go on where max_tokens cut a listing."),
  no_cache: z.boolean().optional().describe("Fetch the page afresh."),
});

export const readPageTool: Tool<typeof input> = {
  name: "read_page",
  title: "Read a page",
  description:
    "Get the passages of a web page, PDF, document or folder that answer a question, word for word. Use in " +
    'place of fetching a whole page, and guess its wording: {url, question: "When are unused connections dropped?", ' +
    'expect: "idle, keep-alive, timeout"}. ' +
    "A flag named in the output, such as --section, is the parameter of that name.",
  input,
  reachesWeb: true,
  async run({ url, question, max_tokens: maxTokens, no_cache: noCache, ...modes }, call) {
    const { allowPrivate, judge, signal, progress } = call;
    // Some clients fill every parameter, and leave those that they do not mean empty.
    const options = {
      ...modes,
      section: modes.section || undefined,
      pages: String(modes.pages ?? "") || undefined,
      find: modes.find || undefined,
    };
    const questions = [question || []].flat();
    const given = [url].flat();
    const folders = given.every((one) => /^https?:\/\//i.test(one)) ? undefined : await call.folders();
    const sources = given.map((one) => {
      if (one.startsWith("file://")) return { given: one, path: fileURLToPath(one) };
      // Stdin is the client's own line, so "-" is only a file's name.
      return one === "-" ? { given: one, path: one } : sourceOf(one, folders?.[0]);
    });
    const result = await readPages(sources, questions, {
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
    return { text: renderPage(result), isError: result.status === "fetch_error" };
  },
};
