import assert from "node:assert/strict";
import { folderWith, projectFolder, run } from "../support/run.ts";
import { runEveryJob } from "./jobs.ts";

const built = Deno.env.get("JEVFETCH_TEST_EXECUTABLE") ?? `${projectFolder}dist/jevfetch`;

/** A user with no Deno, no model and nothing in their home folder. */
function emptyHome() {
  return { HOME: folderWith(), PATH: "/usr/bin:/bin", HF_ENDPOINT: "http://127.0.0.1:1" };
}

Deno.test("the executable does every job alone in an empty folder", async (t) => {
  const folder = folderWith();
  Deno.copyFileSync(built, `${folder}/jevfetch`);
  await runEveryJob(t, { command: [`${folder}/jevfetch`], env: emptyHome() });
  assert.deepEqual([...Deno.readDirSync(folder)].map(({ name }) => name), ["jevfetch"]);
});

Deno.test("the executable is jg when built, linked or copied under that name", async () => {
  const [linked, copied] = [`${folderWith()}/jg`, `${folderWith()}/jg`];
  Deno.symlinkSync(built, linked);
  Deno.copyFileSync(built, copied);
  const cwd = folderWith({ "a.py": "def refund_invoice():\n    pass\n" });
  for (const jg of [built.replace(/jevfetch$/, "jg"), linked, copied]) {
    const { stdout } = await run(["refund an invoice"], { command: [jg], env: emptyHome(), cwd });
    assert.match(stdout, /def refund_invoice/, jg);
  }
});

Deno.test("only its owner can change the executable", () => assert.equal(Deno.statSync(built).mode & 0o777, 0o755));

Deno.test("the executable takes no library from a folder near it", async () => {
  const folder = folderWith({ "lib/libgcc_s.so.1": "not a library", "bin/.keep": "" });
  Deno.copyFileSync(built, `${folder}/bin/jevfetch`);
  const { code, stderr } = await run(["--version"], { command: [`${folder}/bin/jevfetch`], env: emptyHome() });
  assert.equal(code, 0, stderr);
});
