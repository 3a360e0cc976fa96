import { z } from "zod";
import { renderSearch } from "../../search/render_search.ts";
import { oneLine } from "../../text/printable.ts";
import type { Tool } from "./tool.ts";

const input = z.strictObject({
  query: z.string().trim().min(1).describe("What to search for."),
  expect: z.union([z.string(), z.array(z.string())]).optional()
    .describe("Words and phrases that the answer may hold, with commas. They steer the ranking, and are sent nowhere."),
  goal: z.string().optional().describe("What you need from the results. It guides the choice of passages."),
  site: z.string().optional().describe("A documentation site's URL, to search only that site."),
  scrape: z.boolean().optional().describe("Read the best pages and quote them. Default: true."),
  num: z.int().min(1).optional().describe("The most results to list."),
  links: z.enum(["auto", "all", "none"]).optional().describe("Which link targets to print."),
  max_output: z.int().min(1).optional().describe("The most characters to return. Default: 20000."),
});

export const searchWebTool: Tool<typeof input> = {
  name: "search_web",
  title: "Search the web",
  description: "Search the web, or one site, when you do not know the page. Returns the best results with the " +
    'passages that answer, word for word. Example: {query: "lru_cache memory leak", ' +
    'expect: "reference, garbage collected, instance"}.',
  input,
  reachesWeb: true,
  async run({ query, scrape = true, max_output: maxOutput, ...rest }, { allowPrivate, judge, signal, progress }) {
    const { searchWeb } = await import("../../search/search_web.ts");
    const options = { ...rest, scrape, filterChunks: scrape, maxOutput, allowPrivate, judge, signal };
    const outcome = await searchWeb(query, { ...options, progress });
    return { text: outcome.warnings.map((warning) => `! ${oneLine(warning)}\n`).join("") + renderSearch(outcome) };
  },
};
