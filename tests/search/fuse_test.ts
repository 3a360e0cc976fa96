import assert from "node:assert/strict";
import { fuse } from "../../lib/search/fuse.ts";
import { hitOf } from "../../lib/search/hits.ts";

const list = (engine, ...pages) => pages.map(([url, title]) => hitOf({ url, title }, engine));
const count = (...pages) => fuse([list("one", ...pages)]).length;

Deno.test("lists are fused by reciprocal rank, and ties go to the first seen", () => {
  const [a, b, c, d] = [..."abcd"].map((name) => [`https://${name}.example/`]);
  const fused = fuse([list("one", a, b), list("two", c, b, d, d, d)]);
  assert.deepEqual(fused.map(({ title, engines }) => `${title[0]} ${engines}`), [
    "b one,two",
    "a one",
    "c two",
    "d two",
  ]);
});

Deno.test("one page under several URLs is one result", () => {
  const forms = ["http://WWW.a.example/x/", "https://m.a.example/x#top", "https://amp.a.example/x?utm_source=s&ref=r"];
  assert.equal(count(...forms.map((url) => [url])), 1);
  assert.equal(count(["https://a.example/x?id=1"], ["https://a.example/x?id=2"], ["https://a.example/X?id=1"]), 3);
});

Deno.test("one long title is one result, which names its copy", () => {
  const [kept, ...rest] = fuse([
    list("one", ["https://a.example/", "How to tune checkpoints - Site A"]),
    list("two", ["https://b.example/", "How to Tune Checkpoints! | Mirror"]),
  ]);
  assert.deepEqual([kept.engines, kept.duplicates, rest], [["one", "two"], ["https://b.example/"], []]);
});

Deno.test("titles that only look alike stay apart", () => {
  const titled = (first, second, host = "b") =>
    count(["https://a.example/1", first], [`https://${host}.example/2`, second]);
  assert.equal(titled("Introduction", "Introduction"), 2);
  assert.equal(titled("Configuration reference - Vite", "Configuration reference - Astro"), 2);
  assert.equal(titled("The Widget Manual - Sockets", "The Widget Manual - Threads", "a"), 2);
  assert.equal(titled("Reading a file in C++", "Reading a file in C#"), 2);
  assert.equal(count(["https://a-long-host-name.example/1"], ["https://a-long-host-name.example/2"]), 2);
});
