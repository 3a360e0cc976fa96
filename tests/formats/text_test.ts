import assert from "node:assert/strict";
import { findHeadings } from "../../lib/formats/text/headings.ts";
import { blockWith, pathOf, read, rejoined } from "./reading.ts";

const outline = (text) => findHeadings(text).map(({ level, title }) => `${level} ${title}`);

const RFC = `Network Working Group                                       Example Corp

Table of Contents

   1. Introduction ....................................................2

   2.1. Framing .......................................................3

1.  Introduction

   The steps are these:

   1. Open the line

2.  Messages

2.1.  Framing

   A frame is at most

Example                     Standards Track                     [Page 2]
\f
RFC 9999                      Framed Lines                      May 1999

   512 octets long.

Appendix A.  Changes

   None.
`;

Deno.test("an RFC gets its numbered sections, and its page breaks are peripheral", async () => {
  const document = await read(RFC, "rfc9999.txt");
  assert.deepEqual(outline(RFC), [
    "1 Table of Contents",
    "1 1. Introduction",
    "1 2. Messages",
    "2 2.1. Framing",
    "1 Appendix A. Changes",
  ]);
  assert.equal(pathOf(document, "512 octets"), "2. Messages > 2.1. Framing");
  assert.match(document.blocks[document.anchors["section-2.1"]].text, /^2\.1\. {2}Framing/);
  assert.deepEqual(document.blocks.filter((block) => block.peripheral), [blockWith(document, "RFC 9999")]);
  assert.equal(rejoined(document), RFC.trimEnd());
});

Deno.test("reStructuredText levels follow the order in which adornments appear", () => {
  const text =
    "=====\nGuide\n=====\n\nSetup\n~~~~~\n\n.. _run:\n\nRun\n===\n\n----\n\n=== ===\na   b\n=== ===\n\nStop\n~~~~\n";
  assert.deepEqual(outline(text), ["1 Guide", "2 Setup", "3 Run", "2 Stop"]);
});

Deno.test("AsciiDoc titles are found, but not inside listings", () => {
  const text = "= Guide\n\n[[setup-id]]\n== Setup\n\n[source]\n----\nmake\n\n== not this\n----\n\n=== Run\n";
  assert.deepEqual(outline(text), ["1 Guide", "2 Setup", "3 Run"]);
  assert.equal(findHeadings(text)[1].anchor, "setup-id");
});

Deno.test("source code and logs keep every space and have no headings", async () => {
  const source = "# Setup\n\n  x =  1  \n\nTitle\n=====\n\n\tdone\n\n\n".repeat(60).trimEnd();
  for (const name of ["a.py", "server.LOG", "Makefile"]) {
    const document = await read(source, name);
    assert.deepEqual([rejoined(document), document.sections], [source, []]);
    assert.ok(document.blocks.length > 1);
  }
});

Deno.test("a Debian changelog or a NEWS file has a section for each version", async () => {
  const versions = ["2.10", "2.9.1", "1.0"];
  const forms = [
    [(version) => `lib3 (${version}-1) unstable; urgency=low`, "2.9.1-1 (lib3, unstable)"],
    [
      (version) => `* Noteworthy changes in release ${version} (2020-01-02)`,
      "Noteworthy changes in release 2.9.1 (2020-01-02)",
    ],
    [(version) => `Version ${version}:`, "Version 2.9.1"],
    [(version) => `${version}\n------`, "2.9.1"],
  ];
  for (const [form, title] of forms) {
    const source = versions.map((version) => `${form(version)}\n\n  * Mend ${version} for Python 3.12.\n`).join("\n");
    const document = await read(source, "NEWS");
    assert.deepEqual([document.sections.length, pathOf(document, "Mend 2.9.1")], [3, title]);
  }
});

Deno.test("what man prints has its headings and options, without the overstrikes", async () => {
  const bold = (text) => text.replace(/\S/g, "$&\b$&");
  const document = await read(`LS(1)      User Commands      LS(1)

${bold("NAME")}
       ls - list files

${bold("SEE ALSO")}
   ${bold("Sorting")}
       Entries are sorted.

       ${bold("-a, --all")}
              show _\bd_\bo_\bt files

       -l     use a long format
`);
  assert.deepEqual(["list files", "sorted", "show dot", "long format"].map((text) => pathOf(document, text)), [
    "NAME",
    "SEE ALSO > Sorting",
    "SEE ALSO > Sorting > -a, --all",
    "SEE ALSO > Sorting > -l",
  ]);
});

Deno.test("a log's error stands with its context and trace, apart from the routine lines", async () => {
  const routine = Array.from({ length: 40 }, (_, at) => `\x1b[32mCompiled\x1b[0m module ${at} without trouble`);
  const error = ["Linking the app", "Traceback (most recent call last):", '  File "a.py", line 3', "KeyError: 'port'"];
  const document = await read([...routine, ...error, ...routine, "Cache was cold", ...routine].join("\n"));
  assert.equal(document.format, "log");
  const errors = document.blocks.filter(({ failure }) => failure);
  assert.deepEqual(errors.map(({ text, line }) => [text, line]), [[error.join("\n"), 41]]);
  assert.equal(blockWith(document, "Cache").text, "Cache was cold");
  assert.ok(!rejoined(document).includes("\x1b"));
});

Deno.test("every block of a text source knows its line", async () => {
  const filler = "Some words that only fill the line. ".repeat(20);
  const sources = {
    "a.txt": `${filler}\n\n\nmark ${filler}`,
    "a.log": "10%\r50%\r100%\nERROR a\n\nmark",
    "a.json": `{\n"a": "${filler}",\n\n"mark": 1}`,
    "a.yaml": `a: ${filler}\n\n\nmark: 1`,
    "a.csv": 'sep=,\n"a\nb",c\nmark,2',
    "a.md": "---\ntitle: T\n---\n- mark",
    "b.md": "\n|a|\n|-|\n|mark|",
    "c.md": "Text\r\n\r\n```\r\nmark\r\n```",
    "d.md": "!!! note\n\n\n    mark",
  };
  for (const [name, source] of Object.entries(sources)) {
    const block = blockWith(await read(source, name), "mark");
    assert.equal(block.line + block.text.split("mark")[0].split("\n").length - 1, 4, name);
  }
});
