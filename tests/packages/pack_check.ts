import assert from "node:assert/strict";
import { runTool } from "../../scripts/build/project.ts";
import { folderWith, freshEnv, run } from "../support/run.ts";
import { ANSWER, QUESTION, runEveryJob, serveAnswer } from "./jobs.ts";

// A user's project, with the package that `deno pack` makes installed in it. Installing reaches the npm registry.
const project = folderWith({
  "package.json": `{ "type": "module" }`,
  "cli.js": `import "@jevfetch/jevfetch/main";`,
  "jg.js": `import "@jevfetch/jevfetch/jg";`,
  "read.ts": `import { fetchRelevant } from "@jevfetch/jevfetch";
    const result = await fetchRelevant(Deno.args[0], Deno.args[1], { allowPrivate: true });
    console.log(JSON.stringify(result));`,
});
await runTool(Deno.execPath(), ["pack", "--allow-dirty", `--output=${project}/jevfetch.tgz`]);
await runTool("npm", ["install", "./jevfetch.tgz"], {
  cwd: project,
});
const deno = (...args) => [Deno.execPath(), "run", "--quiet", "--no-prompt", ...args];

Deno.test("the package does every job", async (t) => {
  const options = { command: deno("-A", `${project}/cli.js`), env: freshEnv() };
  await runEveryJob(t, options);
  const cwd = folderWith();
  const { code, stderr } = await run(["skill"], { ...options, cwd });
  assert.equal(code, 0, stderr);
  assert.match(Deno.readTextFileSync(`${cwd}/.claude/skills/jevfetch/SKILL.md`), /^name: jevfetch$/m);
});

Deno.test("the package's jg is jg", async () => {
  assert.match((await run(["auth", "--help"], { command: deno("-A", `${project}/jg.js`) })).stdout, /^Usage: jg auth/);
});

Deno.test("a program that imports the library type-checks", async () => {
  await runTool(Deno.execPath(), ["check", "read.ts"], { cwd: project });
});

Deno.test("the library runs under narrow permissions, and ranks by words without --allow-ffi", async () => {
  await using site = serveAnswer();
  const env = freshEnv();
  const net = `--allow-net=127.0.0.1:${site.port}`;
  const folders = `${env.HOME}/.cache/jevfetch`;
  const encoder = [
    "--allow-env=HOME,JEVFETCH_MODEL_DIR",
    `--allow-read=${project}/node_modules,${folders},${env.JEVFETCH_MODEL_DIR}`,
    `--allow-write=${folders}`,
    "--allow-ffi",
  ];
  for (
    const [judge, flags] of [["words", [net, `--allow-read=${project}/node_modules`]], ["local", [net, ...encoder]]]
  ) {
    const { code, stdout, stderr } = await run([site.url, QUESTION], {
      command: deno(...flags, `${project}/read.ts`),
      env,
    });
    assert.equal(stderr, "");
    assert.equal(code, 0);
    assert.equal(JSON.parse(stdout).judge, judge, stdout);
    assert.ok(stdout.includes(ANSWER));
  }
});
