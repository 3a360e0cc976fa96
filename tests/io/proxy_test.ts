import assert from "node:assert/strict";
import { serveRaw } from "../support/public_site.ts";
import { commandLine, folderWith, freshEnv, run } from "../support/run.ts";

Deno.test("pages, Jev, search providers and the model's download all choose the same proxy", async () => {
  const asked = { right: new Set(), wrong: new Set() };
  const proxy = (hosts) =>
    serveRaw(({ request, write }) => {
      hosts.add(request.split(" ")[1]);
      return write("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n");
    });
  await using right = proxy(asked.right);
  await using wrong = proxy(asked.wrong);
  const env = freshEnv({
    https_proxy: right.url,
    HTTPS_PROXY: wrong.url,
    ALL_PROXY: wrong.url,
    TYPESAFE_API_KEY: "key",
    TYPESAFE_BASE_URL: "https://jev.invalid",
    SEARXNG_URL: "https://search.invalid",
    HF_ENDPOINT: "https://hub.invalid",
    JEVFETCH_MODEL_DIR: "",
    JEVFETCH_CHROME: `${folderWith()}/none`,
  });
  for (const args of [["https://page.invalid", "--full"], ["doctor"], ["search", "a", "--provider", "searxng"]]) {
    await run(args, { env });
  }
  // The executable holds the model.
  const hosts = [...commandLine().length > 1 ? ["hub"] : [], "jev", "page", "search"];
  assert.deepEqual([...asked.right].sort(), hosts.map((name) => `${name}.invalid:443`));
  assert.deepEqual([...asked.wrong], []);
});
