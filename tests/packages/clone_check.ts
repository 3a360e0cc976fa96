import assert from "node:assert/strict";
import { runTool } from "../../scripts/build/project.ts";
import { folderWith, freshEnv, projectFolder, run } from "../support/run.ts";
import { ANSWER, QUESTION, serveAnswer } from "./jobs.ts";

Deno.test("a clone of the last commit reads a page", async () => {
  const clone = folderWith();
  await runTool("git", ["clone", "--quiet", `file://${projectFolder}`, clone]);
  await using site = serveAnswer();
  const command = [Deno.execPath(), "task", "--config", `${clone}/deno.json`, "jevfetch"];
  const { code, stdout, stderr } = await run([site.url, QUESTION], { command, env: freshEnv() });
  assert.equal(code, 0, stderr);
  assert.match(stdout, /^# judge: local/m);
  assert.ok(stdout.includes(ANSWER));
});
