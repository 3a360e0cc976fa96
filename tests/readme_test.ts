import assert from "node:assert/strict";
import { GUIDE } from "./page/guide.ts";
import { servePublic } from "./support/public_site.ts";
import { commandLine, folderWith, projectFolder, run } from "./support/run.ts";

const ANSWER = "If maxsize is set to None, the cache can grow without bound.";
const read = (name) => Deno.readTextFileSync(projectFolder + name);

/** What each example must print. The first that matches applies. */
const EXPECTED = [
  [/ skill/, "SKILL.md"],
  [/ doctor/, "Encoder: works."],
  [/--outline/, "- lru_cache #lru_cache"],
  [/--find|keys kept/, "credentials file"],
  [/^jg /, "function followRedirects"],
  [/maxsize|lru_cache/, ANSWER],
];

for (const readme of ["README.md", "README.ko.md"]) {
  Deno.test(`the examples in ${readme} work`, async () => {
    const results = [{
      url: "http://docs.python.org/3/library/functools.html",
      title: "functools",
      content: "lru_cache",
    }];
    // The proxy answers for the examples' hosts.
    await using site = servePublic({
      "/3/": '<h1>Library</h1><a href="library/functools.html">functools: lru_cache and more</a>',
      "/3/library/functools.html": GUIDE.replace("</main>", `<h2 id="lru_cache">lru_cache</h2><p>${ANSWER}</p></main>`),
      "/search": () => Response.json({ results }),
    }, { SEARXNG_URL: "http://search.example.org" });
    const cwd = folderWith({
      "CHANGELOG.md": read("CHANGELOG.md"),
      "docs/a.md": "# A\n\nNothing of note.\n",
      "client.js": "function followRedirects(url) {\n  return url;\n}\n",
    });
    const examples = [...read(readme).matchAll(/```sh\n([^]*?)```/g)].flatMap(([, block]) => block.trim().split("\n"));
    assert(examples.includes("deno task test") && read(".ci/run").includes("deno task test\n"));
    for (const example of examples.filter((line) => line !== "deno task test")) {
      const words = example.replace(/ +#.*/, "").replaceAll("https:", "http:").match(/"[^"]*"|\S+/g).map((word) =>
        word.replaceAll('"', "")
      );
      const isFromSource = words[0] === "deno";
      const command = isFromSource ? [Deno.execPath(), "run", "-qA", `${projectFolder}run.ts`] : commandLine();
      const env = { ...site.env, ...words[0] === "jg" && { JEVFETCH_PROGRAM: "jg" } };
      const { code, stdout, stderr } = await run(words.slice(isFromSource ? 4 : 1), { command, cwd, env });
      assert(
        code === 0 && stdout.includes(EXPECTED.find(([pattern]) => pattern.test(example))[1]),
        `${example}\n${stdout}${stderr}`,
      );
    }
  });
}

Deno.test("links between the manual's pages lead somewhere", () => {
  const pages = [
    "README.md",
    "README.ko.md",
    "CHANGELOG.md",
    ...[...Deno.readDirSync(`${projectFolder}docs`)].map(({ name }) => `docs/${name}`),
  ];
  for (const page of pages) {
    for (const [, path, anchor] of read(page).matchAll(/\]\(([\w./-]+\.md)?(?:#([\w-]+))?\)/g)) {
      const target = Deno.readTextFileSync(new URL(path ?? "", `file://${projectFolder}${page}`));
      const anchors = target.match(/^#+ .*/gm).map((line) =>
        line.replace(/^#+ /, "").toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
      );
      assert(!anchor || anchors.includes(anchor), `${page}: ${path}#${anchor}`);
    }
  }
});
