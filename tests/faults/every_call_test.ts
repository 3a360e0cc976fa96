import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { connect } from "../agent/mcp_client.ts";
import { GUIDE, TIMEOUT } from "../page/guide.ts";
import { serveProviders } from "../search/support.ts";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { servePublic } from "../support/public_site.ts";
import { folderWith, freshEnv, projectFolder, run } from "../support/run.ts";
import { serve, typed } from "../support/serve.ts";

const command = [
  Deno.execPath(),
  "run",
  "-A",
  "--quiet",
  "--preload",
  `${projectFolder}tests/faults/failing_io.ts`,
  `${projectFolder}main.ts`,
];
// A compiled program takes no preload.
const test = (name, body) =>
  Deno.env.get("JEVFETCH_TEST_EXECUTABLE") || Deno.test(`${name} survives the failure of each call in turn`, body);

/**
 * Runs a command again and again, making its first, second, ... call to the system fail. Each run must give what
 * `isWhole` accepts, or else name the cause in one sentence with a failing exit code; and it must leave no draft behind.
 */
async function failEachCall(args, { env = {}, files = {}, stdin, prepare, isWhole, check, execute = run }) {
  async function attempt(failAt) {
    const [cwd, log] = [folderWith(files), `${folderWith()}/calls`];
    const own = freshEnv(env);
    await prepare?.({ env: own, cwd });
    const ran = await execute(args, { command, cwd, stdin, env: { ...own, FAIL_AT: `${failAt}`, CALL_LOG: log } });
    const calls = Deno.readTextFileSync(log).split("\n").filter(Boolean);
    const context = `${calls[failAt - 1]}: ${JSON.stringify(ran)}`;
    if (ran.code === 0 || failAt === 0) assert(ran.code === 0 && isWhole(ran.stdout), context);
    else assert([1, 2].includes(ran.code) && /No space left/.test(ran.stdout + ran.stderr), context);
    assert.doesNotMatch(ran.stderr, /Uncaught|\n\s+at /, context);
    const left = [own.HOME, cwd].flatMap((folder) => readdirSync(folder, { recursive: true }));
    assert.deepEqual(left.filter((name) => /\.tmp$|^jevfetch-\w{8,}$/.test(name)), [], context);
    await check?.({ env: own, cwd, ...ran });
    return calls;
  }
  // Entries of one cache are all handled alike, so the first of each kind stands for the rest.
  const kinds = (await attempt(0)).map((call) => call.replace(/[\da-f]{8,}/g, ""));
  const turns = kinds.flatMap((kind, at) =>
    kinds.slice(0, at).filter((earlier) => earlier === kind).length < 2 ? at + 1 : []
  );
  assert(turns.length > 0);
  await Promise.all([0, 1].map(async () => {
    while (turns.length > 0) await attempt(turns.shift());
  }));
}

const hasAnswer = (stdout) => stdout.includes(TIMEOUT);

test("a public page, ranked locally,", async () => {
  await using site = servePublic({ "/": GUIDE });
  await failEachCall([site.url, "default timeout"], { env: { HTTP_PROXY: site.env.HTTP_PROXY }, isWhole: hasAnswer });
});

test("a page judged by Jev", async () => {
  await using site = serve({ "/": GUIDE });
  await using jev = startJevStandIn();
  await failEachCall([`http://localhost:${site.port}`, "default timeout"], { env: jev.env, isWhole: hasAnswer });
});

test("a file", () => failEachCall(["guide.html", "--full"], { files: { "guide.html": GUIDE }, isWhole: hasAnswer }));

test("a search", async () => {
  await using site = serve({ "/": typed("text/html", GUIDE) });
  await using providers = serveProviders({ searxng: [{ url: site.url, title: "Guide", text: "About the timeout." }] });
  const { HOME: _home, TMPDIR: _temporary, ...env } = providers.env();
  await failEachCall(["search", "default timeout", "--scrape", "--allow-private"], {
    env,
    isWhole: (stdout) => hasAnswer(stdout) || /! .*No space left/.test(stdout),
  });
});

const SOURCE = {
  "cart/total.go": "package cart\n\nfunc ApplyDiscount() int {\n\treturn 1\n}\n",
  ".gitignore": "*.log\n",
};
const foundOrReported = (stdout) => stdout.includes("3: func ApplyDiscount() int {") || /Not searched: /.test(stdout);

test("a first search of code", () =>
  failEachCall(["grep", "apply discount"], { files: SOURCE, isWhole: foundOrReported }));

test("a search of indexed code", () =>
  failEachCall(["grep", "apply discount"], {
    files: SOURCE,
    prepare: (options) => run(["grep", "cart"], options),
    isWhole: foundOrReported,
  }));

/** Calls a tool as `run` would a command. The failure is over by the second call, which must then be whole. */
const callingTwice = (isWhole) => async ([tool, input], options) => {
  await using mcp = await connect({ ...options, older: true });
  const [first, second] = [await mcp.call(tool, input), await mcp.call(tool, input)];
  const failed = first.isError ? first : second;
  assert([first, second].some(({ text, isError }) => !isError && isWhole(text)), JSON.stringify([first, second]));
  assert(first.isError || isWhole(first.text), first.text);
  return { code: failed.isError ? 1 : 0, stdout: failed.text, stderr: "" };
};

test("the MCP server, reading a page,", async () => {
  await using site = servePublic({ "/": GUIDE });
  await failEachCall(["read_page", { url: site.url, question: "default timeout" }], {
    env: { HTTP_PROXY: site.env.HTTP_PROXY },
    isWhole: hasAnswer,
    execute: callingTwice(hasAnswer),
  });
});

test("the MCP server, searching code,", () =>
  failEachCall(["search_code", { question: "apply discount" }], {
    files: SOURCE,
    isWhole: foundOrReported,
    execute: callingTwice(foundOrReported),
  }));

test("saving a key", () =>
  failEachCall(["auth", "--provider", "brave", "--stdin"], {
    stdin: "new-key",
    prepare: (options) => run(["auth", "--provider", "exa", "--stdin"], { ...options, stdin: "old-key" }),
    isWhole: (stdout) => stdout.includes("key saved"),
    check({ env, code }) {
      const { search } = JSON.parse(Deno.readTextFileSync(`${env.HOME}/.config/jevfetch/credentials.json`));
      assert.deepEqual(search, { exa: "old-key", ...code === 0 && { brave: "new-key" } });
    },
  }));

test("writing the skills", () =>
  failEachCall(["skill", "--yes"], { isWhole: (stdout) => stdout.includes("SKILL.md") }));

test("clearing the cache", () =>
  failEachCall(["cache", "clear"], {
    prepare: (options) => run(["guide.html", "--full"], options),
    files: { "guide.html": GUIDE },
    isWhole: (stdout) => stdout === "Cache cleared.\n",
  }));

test("the doctor", () =>
  failEachCall(["doctor"], { env: { JEVFETCH_PROGRAM: "jg" }, isWhole: (stdout) => /cache/i.test(stdout) }));
