import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readText } from "../../lib/formats/read.ts";
import { decodeText } from "../../lib/text/decode.ts";
import { seeded } from "../support/random.ts";
import { blockWith, latin1, read, texts, utf8 } from "./reading.ts";

const README = '<div align="center">\n<img src="a.png">\n</div>\n\n# Widget\n\nSee [docs](d.md).\n';
const YAML = "job:\n  note: <div>step</div>\nother:\n  a: 1\n";
const JAPANESE = "\x93\xfa\x96\x7b\x8c\xea";

Deno.test("the format follows from the type, the name and the content", async () => {
  const cases = [
    ["markdown", README, "README.MD"],
    ["markdown", README, "README", "text/plain"],
    ["markdown", README],
    ["markdown", "# Title\n\nSome words here.\n"],
    ["markdown", "# Title\n", "a.md", "text/html"],
    ["html", "<!doctype html><p>Hi", "a.md", "text/html"],
    ["html", "<!-- c -->\n<!DOCTYPE HTML><p>Hi", "", "text/plain"],
    ["html", '<?xml version="1.0"?>\n<html><p>Hi</p></html>', "", "application/xml"],
    ["html", "<div>Hi</div>"],
    ["html", "Hello <b>you</b>", "", "text/html"],
    ["text", "<div>Hi</div>", "", "text/plain"],
    ["code", 'const a = "<div>";', "a.js"],
    ["code", "<div>{a}</div>", "", "text/javascript"],
    ["code", "#!/bin/sh\n# Title\n\nls\n"],
    ["text", 'const a = "<div><p>";\n'],
    ["text", "# Load it\n\nimport os\n\n# Run it\n\nos.sync()\n"],
    ["text", '# Sound card\n\nSection "Speaker" {\n  Volume 5\n}\n'],
    ["text", "[INFO] started\n[1] done\n"],
    ["yaml", YAML],
    ["yaml", YAML, "", "application/x-yaml"],
    ["json", '{"a": "<html>"}', "", "text/html"],
    ["json", "[1, 2]"],
    ["json", "{}", "", "application/problem+json"],
    ["xml", "<project><a>1</a></project>"],
    ["csv", "a,b\n1,2\n3,4\n"],
    ["csv", "a,b\n", "A.CSV", "application/vnd.ms-excel"],
    ["markdown", "*a*", "", "text/html, text/markdown; charset=utf-8"],
  ];
  for (const [format, text, name, contentType] of cases) {
    assert.equal((await read(text, name, { contentType })).format, format, JSON.stringify([text, name, contentType]));
  }
  assert.equal((await readText("a", { baseUrl: "https://example.md/x.csv?as=a.md" })).format, "csv");
});

Deno.test("binary data is refused by its type, or else by its bytes", async () => {
  const random = seeded(1), noise = Uint8Array.from({ length: 2000 }, () => random.below(256));
  const cases = [
    [utf8("<svg/>"), "image/svg+xml", /^image\/svg\+xml /],
    [utf8("text"), "application/zip; x=1", /^application\/zip /],
    [utf8("not really"), "application/pdf", /^application\/pdf /],
    [noise, undefined, /^binary data \(no Content-Type\)/],
    [new Uint8Array(100), "application/octet-stream", /^binary data \(application\/octet-stream\)/],
  ];
  for (const [bytes, contentType, message] of cases) {
    await assert.rejects(read(bytes, "", { contentType }), { name: "UnsupportedContent", message });
  }
  assert.deepEqual(texts(await read("\x1b[1mok\x1b[0m", "", { contentType: "application/octet-stream" })), [
    "\x1b[1mok\x1b[0m",
  ]);
  assert.deepEqual(texts(await read("")), []);
});

Deno.test("a file reads the same in every encoding and with any line ends", async () => {
  const files = {
    "a.md": "# Größe\n\n- é\n",
    "a.json": '{\n"a": "é"}',
    "a.csv": "a,b\né,2\n",
    "a.txt": "é\n\nb",
    "a.html": "<p>é</p>",
  };
  for (const [name, text] of Object.entries(files)) {
    const wide = (source) => Buffer.from(source, "utf16le"), marked = `\ufeff${text}`;
    const saved = [utf8(marked), latin1(text), wide(text), wide(marked), wide(text).swap16(), wide(marked).swap16()];
    for (const bytes of [...saved, text.replaceAll("\n", "\r\n"), text.replaceAll("\n", "\r")]) {
      assert.deepEqual(await read(bytes, name), await read(text, name));
    }
  }
});

Deno.test("the character set comes from the mark, then the header, then the document", async () => {
  const cases = [
    [latin1(`<meta charset=Shift_JIS><p>${JAPANESE}`), "text/html"],
    [
      latin1(
        `<!--${" ".repeat(3000)}--><meta http-equiv=content-type content="text/html; charset=sjis"><p>${JAPANESE}`,
      ),
      "text/html",
    ],
    [latin1(`<meta charset=koi8-r><p>${JAPANESE}`), 'text/html; charset=utf-8, text/html; charset="Shift_JIS"'],
    [latin1(`<meta charset=sjis><p>${JAPANESE}`), "text/html; charset=nonsense"],
    [latin1(`<?xml version="1.0" encoding="Shift_JIS"?><a>${JAPANESE}</a>`), "text/xml"],
    [utf8("\ufeff<meta charset=koi8-r><p>日本語"), "text/html; charset=euc-kr"],
    [utf8("<meta charset=koi8-r><p>日本語"), "text/html; charset=utf-8"],
    [utf8("<meta charset=utf-16><p>日本語"), "text/html"],
    [utf8("<p>日本語"), "text/html; charset=iso-8859-1"],
    [utf8("Write `<meta charset=koi8-r>`. 日本語"), "text/markdown"],
  ];
  for (const [bytes, contentType] of cases) blockWith(await read(bytes, "", { contentType }), "日本語");
});

Deno.test("one bad byte does not make UTF-8 a legacy file", () => {
  assert.equal(decodeText(Uint8Array.of(...utf8("Größe "), 0xff)), "Größe \ufffd");
  assert.equal(decodeText(utf8("a \ufffd b")), "a \ufffd b");
  assert.equal(decodeText(latin1("\x93caf\xe9\x94 \x80")), "“café” €");
});

Deno.test("an undeclared legacy character set is guessed, with a note, unless it is a Western one", async () => {
  const russian = "Время ожидания по умолчанию равно тридцати секундам.";
  const bytes = Uint8Array.from(
    russian,
    (letter) => letter > "~" ? letter.charCodeAt(0) - 0x350 : letter.charCodeAt(0),
  );
  const guessed = await read(bytes, "a.txt");
  assert.deepEqual(texts(guessed), [russian]);
  assert.match(guessed.notes[0], /windows-1251/);
  assert.deepEqual((await read(bytes, "a.txt", { contentType: "text/plain; charset=windows-1251" })).notes, []);
  for (const western of [latin1("déjà «éèàù» vu"), utf8("déjà «éèàù» vu")]) {
    const document = await read(western, "a.txt");
    assert.deepEqual([texts(document), document.notes], [["déjà «éèàù» vu"], []]);
  }
});
