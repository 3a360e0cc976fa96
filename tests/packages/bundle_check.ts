import assert from "node:assert/strict";
import { collectAssets } from "../../scripts/build/collect_assets.ts";
import { stageOrdinary } from "../../scripts/build/compile_ordinary.ts";
import { PERMISSION_FLAGS } from "../../scripts/build/permissions.ts";
import { folderWith, run } from "../support/run.ts";
import { ANSWER, QUESTION, runEveryJob, serveAnswer } from "./jobs.ts";

// `deno compile` needs a download, so this runs what it would embed, under the permissions that it would bake in.

/** Packages that the bundled libraries load if they can find them. */
const optional = Object.fromEntries(
  ["bufferutil", "utf-8-validate", "@napi-rs/canvas"].map((name) => [`node_modules/${name}/index.js`, "Deno.exit(77)"]),
);

async function stagedCommand(assets) {
  const folder = `${folderWith(optional)}/bundle`;
  await stageOrdinary(folder, assets);
  return [Deno.execPath(), "run", "--no-config", "--no-lock", ...PERMISSION_FLAGS, `${folder}/main.js`];
}

const emptyHome = () => ({ HOME: folderWith(), PATH: Deno.env.get("PATH"), HF_ENDPOINT: "http://127.0.0.1:1" });

Deno.test("the ordinary build's bundle does every job under Deno 2, and loads no package from beside it", async (t) => {
  await runEveryJob(t, { command: await stagedCommand(await collectAssets(Deno.build)), env: emptyHome() });
});

Deno.test("a bundle without ONNX Runtime ranks by words, and says so", async () => {
  const command = await stagedCommand(await collectAssets({ os: "freebsd", arch: "x86_64" }));
  await using site = serveAnswer();
  const { stdout } = await run([site.url, QUESTION], { command, env: emptyHome() });
  assert.match(stdout, /^# judge: words \(/m);
  assert.ok(stdout.includes(ANSWER));
});
