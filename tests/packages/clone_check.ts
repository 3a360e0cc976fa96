import assert from "node:assert/strict";
import { runTool } from "../../scripts/build/project.ts";
import { folderWith, freshEnv, projectFolder, run } from "../support/run.ts";
import { ANSWER, QUESTION, serveAnswer } from "./jobs.ts";

const clone = folderWith();
await runTool("git", ["clone", "--quiet", `file://${projectFolder}`, clone]);

Deno.test("deno install gives each command under its name", async () => {
  const root = folderWith();
  for (const [name, entry] of [["jevfetch", "main.ts"], ["jg", "jg.ts"], ["jg", "main.ts"]]) {
    const flags = ["-g", "-A", "--config", "deno.json", "-n", name];
    await runTool(Deno.execPath(), ["install", "--force", "--root", root, ...flags, entry], { cwd: clone });
    const { stdout } = await run(["auth", "--help"], { command: [`${root}/bin/${name}`] });
    assert.ok(stdout.startsWith(`Usage: ${name} auth`), `${name} from ${entry}: ${stdout}`);
  }
});

Deno.test("the first command in a clone prints only its progress", async () => {
  const args = ["run", "-qA", "run.ts", "--version"];
  const env = { DENO_DIR: folderWith(), NO_COLOR: "1" };
  const { stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: clone, env }).output();
  assert.match(new TextDecoder().decode(stdout), /^[\d.]+\n$/);
  assert.match(new TextDecoder().decode(stderr), /^(Fetching packages .*\n)*$/);
});

Deno.test("a clone of the last commit reads a page", async () => {
  await using site = serveAnswer();
  const command = [Deno.execPath(), "task", "--config", `${clone}/deno.json`, "jevfetch"];
  const { code, stdout, stderr } = await run([site.url, QUESTION], { command, env: freshEnv() });
  assert.equal(code, 0, stderr);
  assert.match(stdout, /^# judge: local/m);
  assert.ok(stdout.includes(ANSWER));
});
