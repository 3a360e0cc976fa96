import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { CLEARED } from "../../lib/agent/cache_contents.ts";
import { folderWith, freshEnv, projectFolder, run } from "../support/run.ts";

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((name) => Deno.statSync(`${folder}/${name}`).isFile).sort();

Deno.test("cache shows sizes, and clear removes only our own entries", async () => {
  const hash = "ab".repeat(32);
  const kept = [`blobs/${hash}`, "model/tokenizer.json", "native/v1/lib.so", "notes.txt", "pages/thesis.md"];
  const folder = folderWith({
    ...Object.fromEntries(kept.map((name) => [name, "x"])),
    [`pages/${hash}`]: "x".repeat(1536),
    [`answers/${hash}.0123abcd.tmp`]: "x",
  });
  const env = freshEnv({ JEVFETCH_CACHE_DIR: folder });
  assert.match((await run(["cache"], { env })).stdout, /^pages +1\.5 KiB[^]*^native +1 B/m);
  assert.deepEqual(await run(["cache", "clear"], { env }), { code: 0, stdout: "Cache cleared.\n", stderr: "" });
  assert.deepEqual(filesIn(folder), kept);
  assert.equal((await run(["cache", "purge"], { env })).code, 1);
  assert.equal((await run(["cache", "clear"], { env: freshEnv({ HOME: "" }) })).code, 0);
});

Deno.test("clear knows every cache that the source opens", () => {
  const source = ["lib", "grep"].flatMap((top) =>
    filesIn(projectFolder + top).map((name) => Deno.readTextFileSync(`${projectFolder}${top}/${name}`))
  ).join("\n");
  const opened = new Set([...source.matchAll(/open(?:Paged)?Cache\(\s*"([^"]+)"/g)].map(([, name]) => name));
  assert.deepEqual([...opened].sort(), Object.keys(CLEARED).sort());
});
