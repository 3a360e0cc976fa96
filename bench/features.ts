// Times each feature with no key, through the command, the library and MCP, on made-up inputs. See docs/benchmarks.md.
import { resolve } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { type FlagTable, parseFlags } from "../lib/cli/flags.ts";
import { loadEncoder } from "../lib/rank/encoder.ts";
import { SETTLE_MS, succeed } from "./code/compare_builds.ts";
import { workbench } from "./features/features.ts";
import { QUESTIONS } from "./features/inputs.ts";
import { EXECUTABLE, scratchFolder, withEmptyHome } from "./support/measure.ts";
import { median, printTable } from "./support/statistics.ts";

const FLAGS = {
  only: { type: "text", value: "PATTERN", help: "the features whose names match" },
  executable: { type: "text", value: "PATH", help: "the build to measure (dist/jevfetch)" },
} as const satisfies FlagTable;

const { flags } = parseFlags(FLAGS, Deno.args);
const [only, executable] = [flags.only ?? "", resolve(flags.executable ?? EXECUTABLE)];
const milliseconds = (seconds: number): number => Math.round(seconds * 1000);

async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** The first turn's time, and the median of the later ones, each of which asks something new. */
async function firstAndNext(time: (turn: number) => Promise<number>): Promise<[number, number]> {
  const times = [];
  for (let turn = 0; turn < QUESTIONS.length; turn++) times.push(await time(turn));
  return [times[0], median(times.slice(1))];
}

// The library finds the model in the user's cache, and then gets an empty one.
await loadEncoder();
Deno.env.set("JEVFETCH_CACHE_DIR", scratchFolder());
Deno.env.set("JEVFETCH_JUDGE", "local");

for (const scale of [1, 10]) {
  const cwd = scratchFolder();
  Deno.chdir(cwd);
  await using bench = await workbench(scale, cwd);
  await new Promise((resume) => setTimeout(resume, SETTLE_MS));
  const searching = { SEARXNG_URL: bench.searchUrl };
  Deno.env.set("SEARXNG_URL", bench.searchUrl);
  const client = new Client({ name: "benchmark", version: "1" });
  const env = { ...searching, HOME: scratchFolder() };
  await client.connect(new StdioClientTransport({ command: executable, args: ["mcp", "--allow-private"], cwd, env }));

  const rows = [];
  for (const { name, request } of bench.features.filter(({ name }) => new RegExp(only).test(name))) {
    let megabytes = 0;
    const command = await withEmptyHome((home) =>
      firstAndNext(async (turn) => {
        const ran = await succeed([executable, ...request(turn).args], { ...home, ...searching }, cwd);
        megabytes = Math.max(megabytes, ran.megabytes);
        return ran.seconds;
      })
    );
    const inProcess = await firstAndNext((turn) =>
      secondsFor(async () => {
        const { error } = await request(turn).library() as { error?: string };
        if (error) throw new Error(`${name}: ${error}`);
      })
    );
    const served = await firstAndNext((turn) =>
      secondsFor(async () => {
        const { isError, content } = await client.callTool(request(turn).tool);
        if (isError) throw new Error(`${name}: ${JSON.stringify(content)}`);
      })
    );
    const pair = (times: number[]): string => times.map(milliseconds).join(" / ");
    const ratio = (served[1] / command[1]).toFixed(2);
    rows.push([name, pair(command), Math.round(megabytes), pair(inProcess), pair(served), ratio]);
  }
  await client.close();
  printTable([`${scale}x, ms: first / next`, "command", "MB", "library", "MCP", "MCP over command, next"], rows);
}
