import assert from "node:assert/strict";
import { renderSearch } from "../../lib/search/search_web.ts";
import { serve } from "../support/serve.ts";
import { article, filler, search, searchAmong, serveProviders } from "./support.ts";

const ANSWER = "The lighthouse keeper trims the wick at dusk.";

Deno.test("under a small budget the best result has its answer, and the list gives way", async () => {
  await using site = serve({
    "/0": article("A", [...filler(40), ANSWER]),
    "/1": article("B", filler(40)),
    "/2": article("C", filler(40)),
  });
  const pages = filler(20).map((text, at) => ({ url: `${site.url}/${at}`, title: `Page ${at}`, text }));
  for (const maxOutput of [1, 1000, 2000, 4000]) {
    const outcome = await searchAmong(pages, "lighthouse keeper", {
      scrape: true,
      filter: false,
      dedupe: false,
      maxOutput,
    });
    const text = renderSearch(outcome);
    assert.ok(text.includes(ANSWER) && text.length <= Math.max(1000, maxOutput), text);
    assert.match(text, /^\[3\] [^]*^! No room for \d+ more results/m);
    assert.equal(outcome.results.length, 20);
  }
  const plain = await searchAmong(pages, "lighthouse keeper", { dedupe: false, maxOutput: 1 });
  assert.equal(renderSearch(plain).match(/^\[\d+\] /gm).length, 20);
});

Deno.test("default output stays under 30,000 bytes in every form, and --max-output lifts that", async () => {
  const han = (seed, length) =>
    Array.from({ length }, (_, at) => String.fromCharCode(0x4e00 + (seed * 613 + at * at) % 9000)).join("");
  const body = article("灯台", Array.from({ length: 40 }, (_, at) => `灯台${han(at, 140)}。`));
  await using site = serve(() => new Response(body, { headers: { "content-type": "text/html; charset=utf-8" } }));
  const pages = Array.from(
    { length: 60 },
    (_, at) => ({ url: `${site.url}/${at}`, title: han(at, 150), text: han(at + 99, 900) }),
  );
  await using server = serveProviders({ exa: pages });
  const searchWith = (...flags) => search(["灯台", "-p", "exa", "-n", "60", "--allow-private", ...flags], server.env());
  for (
    const flags of [["-v"], ["--json"], ["--json", "--no-filter"], ["--scrape"], [
      "--scrape",
      "--json",
      "--scrape-top",
      "0",
    ]]
  ) {
    const { code, stdout, stderr } = await searchWith(...flags);
    const bytes = new TextEncoder().encode(stdout).length;
    assert.ok(code === 0 && bytes < 30_000 && bytes > 15_000, `${flags}: ${bytes}`);
    assert.match(stdout + stderr, /No room for \d+ more results/);
  }
  assert.equal((await searchWith("--json", "--max-output", "0")).results.length, 60);
});
