// Times each feature with no key, through the command, the library and MCP, on made-up inputs. See docs/benchmarks.md.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { type FlagTable, parseFlags } from "../lib/cli/flags.ts";
import { loadEncoder } from "../lib/rank/encoder.ts";
import { SETTLE_MS, succeed } from "./code/compare_builds.ts";
import { workbench } from "./features/features.ts";
import { EXECUTABLE, scratchFolder, withEmptyHome } from "./support/measure.ts";
import { median, printTable } from "./support/statistics.ts";

const FLAGS = {
  only: { type: "text", value: "PATTERN", help: "the features whose names match" },
  executable: { type: "text", value: "PATH", help: "the build to measure (dist/jevfetch)" },
} as const satisfies FlagTable;
const REPEATS = 3;

const { only = "", executable = EXECUTABLE } = parseFlags(FLAGS, Deno.args).flags;
const milliseconds = (seconds: number): number => Math.round(seconds * 1000);

async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

async function medianOf(time: () => Promise<number>): Promise<number> {
  const times = [];
  for (let run = 0; run < REPEATS; run++) times.push(await time());
  return median(times);
}

// The library finds the model in the user's cache, and then gets an empty one.
await loadEncoder();
Deno.env.set("JEVFETCH_CACHE_DIR", scratchFolder());
Deno.env.set("JEVFETCH_JUDGE", "local");

for (const scale of [1, 10]) {
  const cwd = scratchFolder();
  await using bench = await workbench(scale, cwd);
  await new Promise((resume) => setTimeout(resume, SETTLE_MS));
  const searching = { SEARXNG_URL: bench.searchUrl };
  Deno.env.set("SEARXNG_URL", bench.searchUrl);
  const client = new Client({ name: "benchmark", version: "1" });
  const env = { ...searching, HOME: scratchFolder() };
  await client.connect(new StdioClientTransport({ command: executable, args: ["mcp", "--allow-private"], cwd, env }));

  const rows = [];
  for (const { name, args, library, tool } of bench.features.filter(({ name }) => new RegExp(only).test(name))) {
    const { cold, again } = await withEmptyHome(async (home) => {
      const command = (): ReturnType<typeof succeed> => succeed([executable, ...args], { ...home, ...searching }, cwd);
      return { cold: await command(), again: await medianOf(async () => (await command()).seconds) };
    });
    const call = async (): Promise<void> => {
      const { isError, content } = await client.callTool(tool);
      if (isError) throw new Error(`${name}: ${JSON.stringify(content)}`);
    };
    const inProcess = [await secondsFor(library), await medianOf(() => secondsFor(library))];
    const served = [await secondsFor(call), await medianOf(() => secondsFor(call))];
    const pair = (times: number[]): string => times.map(milliseconds).join(" / ");
    rows.push([
      name,
      pair([cold.seconds, again]),
      Math.round(cold.megabytes),
      pair(inProcess),
      pair(served),
      (served[1] / again).toFixed(2),
    ]);
  }
  await client.close();
  printTable([`${scale}x, ms: first / again`, "command", "MB", "library", "MCP", "MCP over command, again"], rows);
}
