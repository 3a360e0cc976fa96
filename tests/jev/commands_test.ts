import assert from "node:assert/strict";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { folderWith, freshEnv, run } from "../support/run.ts";

const filler = Array.from(
  { length: 45 },
  (_, at) => `## Topic ${at}\n\n${`Gardens need water ${at}. `.repeat(10)}\n\n`,
);
const cwd = folderWith({
  "guide.md": `${filler.join("")}## Timeouts\n\nThe default timeout is 30 seconds.\n`,
  "src/db.py": 'def connect_database():\n    return connect(password="hunter2-live", timeout=30)\n',
});
const PAGE = ["guide.md", "What is the default timeout?"];

for (const fault of ["noCredits", "firewall", "overloaded", "html", "hang"]) {
  Deno.test(`${fault}, at the first request or later, still gives the answer and says why`, async () => {
    await Promise.all([0, 1].map(async (from) => {
      await using jev = startJevStandIn({ fault: ({ index }) => index >= from ? fault : undefined });
      const { code, stdout, stderr } = await run(PAGE, { cwd, env: freshEnv(jev.env) });
      assert.deepEqual([code, stderr], [0, ""]);
      assert.match(stdout, /^# .*Jev failed: [^]*30 seconds/m);
    }));
  });
}

Deno.test("--judge jev exits with 2 and prints only the cause", async () => {
  await using jev = startJevStandIn({ fault: () => "wrongKey" });
  for (const [env, cause] of [[jev.env, "401: Invalid API key."], [{}, "TYPESAFE_API_KEY is not set"]]) {
    assert.deepEqual(await run([...PAGE, "--judge", "jev"], { cwd, env: freshEnv(env) }), {
      code: 2,
      stdout: "",
      stderr: `jevfetch: Jev error: ${cause}\n`,
    });
  }
});

Deno.test("code is sent only after jg auth, and then with its secrets masked", async () => {
  await using jev = startJevStandIn({ apiKey: "saved-key" });
  const env = freshEnv();
  const auth = ["auth", "--provider", "custom", "--base-url", `${jev.url}/v1`, "--model", "m", "--stdin"];
  for (const program of ["jevfetch", "jg"]) {
    await run(auth, { env: { ...env, JEVFETCH_PROGRAM: program }, stdin: "saved-key" });
    assert.match((await run(["grep", "connect database", "src"], { cwd, env })).stdout, /hunter2-live/);
    assert.equal(jev.requests.length > 0, program === "jg");
  }
  const sent = jev.requests.map(({ text }) => text).join();
  assert.deepEqual([sent.includes("[masked]"), sent.includes("hunter2")], [true, false]);
});
