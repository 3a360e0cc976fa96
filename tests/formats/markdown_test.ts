import assert from "node:assert/strict";
import { blockWith, neededBy, pathOf, read, texts } from "./reading.ts";

const markdown = (text) => read(text, "guide.md", { baseUrl: "https://example.org/docs/guide.md" });

Deno.test("fenced code keeps every space and line, in lists and quotes too", async () => {
  const code = "# load\ndef a():\n    x = 1\n\n\treturn x";
  const fence = (prefix) => `\`\`\`python\n${code}\n\`\`\``.replace(/^/gm, prefix);
  for (const source of [fence(""), `1. Run:\n\n${fence("   ")}`, fence("> "), `- a\n  - b\n${fence("    ")}`]) {
    const document = await markdown(source), { kind, text, language } = document.blocks.at(-1);
    assert.deepEqual({ kind, text, language }, { kind: "code", text: code, language: "python" });
    assert.deepEqual(document.sections, []);
  }
});

Deno.test("code in MDX components and MkDocs boxes stays code", async () => {
  const sources = [
    '<Tab title="npm">\n```sh\nnpm i\n\n# then\nnpm test\n```\n</Tab>',
    '<Steps>\n  <Step title="npm">\n    Run it.\n\n    ```sh\n    npm i\n\n    # then\n    npm test\n    ```\n  </Step>\n</Steps>',
    '<Tabs>\n  <Tab title="npm">\n    ```sh\n    npm i\n\n    # then\n    npm test\n    ```\n  </Tab>\n</Tabs>',
    '=== "npm"\n\n    ```sh\n    npm i\n\n    # then\n    npm test\n    ```',
  ];
  for (const source of sources) {
    const document = await markdown(`${source}\n\n## After\n\nText.`);
    assert.equal(blockWith(document, "# then").text, "npm i\n\n# then\nnpm test");
    assert.equal(pathOf(document, "Text."), "After");
    blockWith(document, '"npm"');
  }
});

Deno.test("a fence's title comes with its code", async () => {
  assert.deepEqual(neededBy(await markdown('```js title="app.js"\nrun()\n```'), "run()"), ['title="app.js"']);
});

Deno.test("headings get paths, GitHub's anchors and explicit ids", async () => {
  const document = await markdown(
    'Setup\n=====\n\n## The `run()` *call*\n\na\n\n## The run call\n\nb\n\n## Limits {#caps}\n\n<a id="old"></a>\n\nc\n\n## __init__ of Vec<T>\n',
  );
  assert.equal(document.title, "Setup");
  assert.deepEqual(document.sections.map(({ anchor }) => anchor), [
    "setup",
    "the-run-call",
    "the-run-call-1",
    "caps",
    "__init__-of-vect",
  ]);
  assert.equal(pathOf(document, "a"), "Setup > The run() call");
  assert.equal(document.blocks[document.anchors.old].text, "c");
  assert.equal(document.blocks.at(-1).kind, "heading");
});

Deno.test("front matter is kept and gives the title", async () => {
  const document = await markdown('---\ntitle: "Quick start"\ndraft: true\n---\n\nText.');
  assert.deepEqual([document.title, document.sections], ["Quick start", []]);
  assert.deepEqual(texts(document), ['---\ntitle: "Quick start"\ndraft: true\n---', "Text."]);
});

Deno.test("links become absolute and the rest of the line stays as written", async () => {
  const document = await markdown(
    'See **[the *API*](<api (v2).md> "t")**, [limits][l], [here](#x), `[not](a.md)`,\n[![CI](b.svg)](/ci), a[0] and [x](javascript:f()).\n\n[l]: ../limits.md',
  );
  assert.deepEqual(texts(document), [
    "See **[the *API*](https://example.org/docs/api%20%28v2%29.md)**, [limits](https://example.org/limits.md), here, " +
    "`[not](a.md)`, [CI](https://example.org/ci), a[0] and x.",
  ]);
  assert.deepEqual(document.links[1], { text: "limits", url: "https://example.org/limits.md" });
});

Deno.test("every link of an llms.txt is collected", async () => {
  const source =
    '# Docs\n\n- [Start](/start.md): first\n- https://example.org/bare.\n\n<p><a href="/a?x=1&amp;y=2">Tag</a></p>\n\n[unused]: /def';
  const { links } = await read(source, "llms.txt", {
    contentType: "text/plain",
    baseUrl: "https://example.org/llms.txt",
  });
  assert.deepEqual(links.map(({ url }) => url.slice(19)), ["/start.md", "/bare", "/a?x=1&y=2", "/def"]);
});

Deno.test("table rows need their header and lose no cell", async () => {
  const document = await markdown("> | Field | Type |\n> |:--|--:|\n> | id | `a \\| b` |\n> | [x](x.md) | 1 | extra |");
  assert.deepEqual(texts(document), [
    "Field | Type",
    "id | `a \\| b`",
    "[x](https://example.org/docs/x.md) | 1 | extra",
  ]);
  assert.deepEqual(neededBy(document, "extra"), ["Field | Type"]);
});

Deno.test("items keep their numbers and depth, and footnotes their text", async () => {
  const document = await markdown("7. Stop.[^a]\n7. Copy.\n   * all\n\n[^a]: Gently\n[^b]: Twice");
  assert.deepEqual(texts(document), ["7. Stop.[^a]", "8. Copy.", "  - all", "[^a]: Gently\n[^b]: Twice"]);
});

Deno.test("embedded HTML is kept; its headings and tables are read", async () => {
  const document = await markdown(
    '<h1 align="center">Widget</h1>\n\n<details><summary>Why</summary>\nBecause.\n</details>\n\n' +
      "<table>\n<tr><th>Key</th><th>Use</th></tr>\n<tr><td>q</td><td>Quit</td></tr>\n</table>",
  );
  assert.equal(pathOf(document, "<summary>Why</summary>\nBecause."), "Widget");
  assert.deepEqual(neededBy(document, "q | Quit"), ["Key | Use"]);
});

Deno.test("an alert is a note to its end", async () => {
  const document = await markdown("> [!WARNING]\n> Keys are erased.\n>\n> All of them.\n\nPlain.");
  assert.deepEqual(document.blocks.map(({ note }) => note), [true, true, undefined]);
});

Deno.test("text nested past the limit is kept", async () => {
  for (const marker of ["> ", "- "]) blockWith(await markdown(`${marker.repeat(5000)}buried`), "buried");
});

Deno.test("a file with too many lines to parse keeps its text and headings, and says so", async () => {
  const document = await markdown(`# Top\n\n\`\`\`\n# not\n\`\`\`\n${"x\n".repeat(400_000)}## End\n[a](b)`);
  assert.equal(pathOf(document, "[a](b)"), "Top > End");
  assert.match(document.notes[0], /too many lines/);
});

Deno.test("words after a fence that holds nothing are kept", async () => {
  assert.deepEqual(texts(await markdown("Text.\n\n```Done")), ["Text.", "Done"]);
});

Deno.test("each tab is a section that holds its own headings and ends with it", async () => {
  const forms = [
    (tabs) => `<Tabs>\n${tabs.map(([label, body]) => `<Tab title="${label}">\n${body}\n</Tab>`).join("\n")}\n</Tabs>`,
    (tabs) =>
      tabs.map(([label, body]) =>
        `  <TabItem\n  value="x" label='${label}'>\n\n${body.replace(/^/gm, "    ")}\n\n  </TabItem>`
      ).join("\n"),
    (tabs) =>
      `<Tabs items={['Go', 'Ruby']}>\n${
        tabs.map(([, body]) => `<Tabs.Tab>\n${body}\n</Tabs.Tab>`).join("\n")
      }\n</Tabs>`,
    (tabs) => tabs.map(([label, body]) => `{{% tab name="${label}" %}}\n${body}\n{{% /tab %}}`).join("\n"),
    (tabs) => tabs.map(([label, body]) => `{% tab title="${label}" %}\n${body}\n{% endtab %}`).join("\n"),
    (tabs) => tabs.map(([label, body]) => `:::{tab-item} ${label}\n${body}\n:::`).join("\n"),
    (tabs) => tabs.map(([label, body]) => `=== "${label}"\n\n${body.replace(/^/gm, "    ")}\n`).join("\n"),
  ];
  for (const form of forms) {
    const source = `## Install\n\n${
      form([["Go", "## Set up\n\ngo get"], ["Ruby", "First this.\n\n## Set up\n\ngem it"]])
    }\n\nFor all.`;
    const document = await markdown(source);
    assert.deepEqual(["go get", "First this", "gem it", "For all"].map((text) => pathOf(document, text)), [
      "Install > Go > Set up",
      "Install > Ruby",
      "Install > Ruby > Set up",
      "Install",
    ], source);
  }
});

Deno.test("each release of a changelog is one section, whatever its heading's level", async () => {
  const release = (title) => `${title}\n\n### Bug Fixes\n\n- mend ${/[\d.]{5}/.exec(title)}\n`;
  const titles = [["# [8.0.0](http://a/7.3.2...8.0.0)", "### 7.3.2 (2024-01-02)", "## v7.3.1"], [
    "**8.0.0**",
    "**7.3.2**",
    "**7.3.1**",
  ]];
  for (const own of titles) {
    const document = await markdown(own.map(release).join("\n"));
    assert.match(pathOf(document, "mend 7.3.2"), /^7\.3\.2[^>]* > Bug Fixes$/);
    assert.match(pathOf(document, "mend 7.3.1"), /^v?7\.3\.1 > Bug Fixes$/);
  }
  assert.equal(
    pathOf(await markdown("## 1.1 Start\n\n### 1.2 Go\n\nhere\n\n## 1.3 Stop"), "here"),
    "1.1 Start > 1.2 Go",
  );
});

Deno.test("a list with too many items to parse keeps its text", async () => {
  const document = await markdown("- - - - - - - - - - a\n".repeat(12_000));
  assert.deepEqual([document.blocks[0].kind, document.notes.length], ["slice", 1]);
});
