import assert from "node:assert/strict";
import { startThread } from "../../lib/io/thread.ts";
import { folderWith } from "../support/run.ts";

Deno.test("a thread answers, and leaves the process its permissions", async () => {
  const module = import.meta.resolve("../../lib/io/thread.ts");
  const folder = folderWith({ "worker.js": `import { serveThread } from "${module}"; serveThread((n) => n * 2);` });
  const reply = await startThread(new URL(`file://${folder}/worker.js`), 21).reply;
  assert.equal(reply, navigator.hardwareConcurrency > 1 ? 42 : undefined);
  for (const name of ["net", "run", "ffi"]) assert.equal(Deno.permissions.querySync({ name }).state, "granted");
});
