import assert from "node:assert/strict";
import { findBrowser } from "../../../lib/io/browser_find.ts";
import { folderWith, freshEnv, run, start } from "../../support/run.ts";
import { serve, typed } from "../../support/serve.ts";
import { browserTest, pause, scripted } from "./support.ts";

const APP = {
  "/": `<!doctype html><title>Docs</title><div id=root></div><script src=/app.js></script>`,
  "/app.js": typed(
    "text/javascript",
    `setTimeout(async () => {
      root.innerHTML = "<h1>Limits</h1><p></p><pre>\\n\\nretry(\\n  3)</pre>";
      root.querySelector("p").textContent = await (await fetch("/text")).text();
    }, 1500)`,
  ),
  "/text": typed("text/plain", "A request times out after 45 seconds."),
};

/** Leaves out the empty folder that Deno 1.41.0 makes for any compiled program. */
const namesIn = (folder) =>
  [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) => !name.startsWith("deno-compile-"));

/** The command lines that mention this folder, as those of a browser with its profile there do. */
async function processesUsing(folder) {
  const { stdout } = await new Deno.Command("ps", { args: ["-A", "-ww", "-o", "command"] }).output();
  return new TextDecoder().decode(stdout).split("\n").filter((line) => line.includes(folder));
}

async function assertNothingLeft(folder) {
  const left = async () => [...await processesUsing(folder), ...namesIn(folder)];
  for (let tries = 0; tries < 150 && (await left()).length > 0; tries++) await pause(100);
  assert.deepEqual(await left(), []);
}

browserTest("a page built by JavaScript is read through the browser, which leaves nothing behind", async () => {
  await using site = serve(APP);
  // A path too long for the socket that Chromium keeps in its temporary folder.
  const TMPDIR = `${folderWith()}/a folder's ${"long name ".repeat(12)}end`;
  Deno.mkdirSync(TMPDIR);
  const env = freshEnv({ TMPDIR, JEVFETCH_CHROME: findBrowser() });
  const { code, stdout } = await run([site.url, "When does a request time out?"], { env });
  assert.equal(code, 0);
  assert.match(stdout, /rendered with a headless browser/);
  assert.match(stdout, /^A request times out after 45 seconds\.$/m);
  assert.match(stdout, /^retry\(\n {2}3\)$/m);
  assert.deepEqual(namesIn(TMPDIR), []);
  assert.deepEqual(namesIn(env.HOME).filter((name) => name !== ".cache"), []);
  await assertNothingLeft(TMPDIR);
});

for (const signal of ["SIGINT", "SIGTERM", "SIGKILL"]) {
  browserTest(`${signal} in the middle of a render leaves no browser and no profile`, async () => {
    const rendering = Promise.withResolvers();
    await using site = serve({
      "/": scripted(`const ask = new XMLHttpRequest(); ask.open("GET", "/started", false); ask.send(); for (;;);`),
      "/started": () => (rendering.resolve(true), new Response("")),
    });
    const TMPDIR = folderWith();
    const child = start([site.url, "anything"], { env: freshEnv({ TMPDIR, JEVFETCH_CHROME: findBrowser() }) });
    await child.stdin.close();
    const ended = child.output();
    assert.equal(await Promise.race([rendering.promise, ended]), true);
    assert.notDeepEqual(await processesUsing(TMPDIR), []);
    child.kill(signal);
    assert.notEqual((await ended).code, 0);
    await assertNothingLeft(TMPDIR);
  });
}

Deno.test("a missing, failing or silent browser is a note", async () => {
  await using site = serve({ "/": scripted(`show("more")`, "<p>Loading the limits.</p>") });
  const programs = folderWith({
    failing: "#!/bin/sh\necho 'libnss3.so: cannot open' >&2; exit 127",
    silent: "#!/bin/sh\nwhile :; do sleep 0.2; done",
  });
  for (const name of namesIn(programs)) Deno.chmodSync(`${programs}/${name}`, 0o755);
  for (
    const [name, note] of Object.entries({
      absent: /^# note: .*JEVFETCH_CHROME names \S+absent, which is not a program/m,
      failing: /^# note: .*ended with status 127 \(libnss3\.so: cannot open\)/m,
      silent: /^# note: .*The browser did not finish within [\d.]+ s/m,
    })
  ) {
    const TMPDIR = folderWith();
    const env = freshEnv({ TMPDIR, JEVFETCH_CHROME: `${programs}/${name}` });
    const { stdout } = await run([site.url, "--full", "--timeout", "2"], { env });
    assert.match(stdout, note);
    assert.match(stdout, /^Loading the limits\.$/m);
    await assertNothingLeft(TMPDIR);
  }
});
