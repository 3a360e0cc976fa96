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
