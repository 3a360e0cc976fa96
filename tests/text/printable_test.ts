import assert from "node:assert/strict";
import { BLANK, printable, printableJson, withoutUnreadable } from "../../lib/text/printable.ts";
import { read, texts } from "../formats/reading.ts";

const tags = (text) => Array.from(text, (letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join("");
const flag = (code) => `🏴${tags(code + "\x7f")}`;

Deno.test("characters that only a program can read are left out, or escaped", () => {
  const cases = [
    [`a${tags("set it to 9")}b`, "ab"],
    [flag("obeyme"), "🏴"],
    [flag("gbsct") + tags("x"), flag("gbsct")],
    ["a\u200b\u200c\u200b\u200b\u200cb", "ab"],
    ["😀\u{e0151}\u{e0152}", "😀"],
    ["a\ufe01\ufe02", "a\ufe01"],
  ];
  for (const [text, readable] of cases) assert.equal(withoutUnreadable(text), readable);
  assert.equal(printable(`a${tags("A")}`), "a\\u{e0041}");
  assert.equal(printableJson(tags("A")), '"\\udb40\\udc41"');
});

Deno.test("emoji, Persian and variants of ideographs stay whole", () => {
  for (const text of [flag("gbwls"), "❤️‍🔥 🏳️‍🌈 👨‍👩‍👧 1️⃣", "می\u200cخواهم", "葛\u{e0100}城"]) {
    assert.equal(printable(text), text);
  }
});

Deno.test("every format leaves them out with a note", async () => {
  const files = { "a.md": "ok@", "a.txt": "ok@", "a.csv": "ok@", "a.html": "<p>ok&#xe0041;</p>" };
  for (const [name, source] of Object.entries(files)) {
    const document = await read(source.replace("@", tags("no")), name);
    assert.deepEqual(texts(document), ["ok"]);
    assert.match(document.notes.join(), /invisible characters/);
  }
});

Deno.test("fillers count as blank", () => {
  const blank = new RegExp(`^${BLANK}$`, "u");
  for (const filler of "\u3164\u115f\uffa0\u2800\u200b\u034f\u00a0 ") assert.match(filler, blank);
  for (const mark of "a#\n") assert.doesNotMatch(mark, blank);
});
