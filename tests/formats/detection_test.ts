import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { documentFormatOf } from "../../lib/formats/formats.ts";
import { readText } from "../../lib/formats/read.ts";
import { decode } from "../../lib/text/decode.ts";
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
  assert.deepEqual(texts(await read("\x1b[1mok\x1b[0m", "", { contentType: "application/octet-stream" })), ["ok"]);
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
      assert.deepEqual({ ...await read(bytes, name), notes: [] }, await read(text, name));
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

Deno.test("one bad byte does not make UTF-8 a legacy file", async () => {
  assert.deepEqual(await decode(Uint8Array.of(...utf8("Größe "), 0xff)), { text: "Größe \ufffd" });
  assert.deepEqual(await decode(utf8("a \ufffd b")), { text: "a \ufffd b" });
  assert.equal((await decode(latin1("\x93caf\xe9\x94 \x80"))).text, "“café” €");
});

/** Text in a legacy character set, by searching what its one- and two-byte codes mean. */
function encoded(text, charset) {
  const decoder = new TextDecoder(charset), codes = new Map();
  for (let code = /gbk|jis/.test(charset) ? 0xffff : 0xff; code >= 0; code--) {
    const bytes = code > 0xff ? [code >> 8, code & 0xff] : [code];
    codes.set(decoder.decode(Uint8Array.from(bytes)), bytes);
  }
  return Uint8Array.from([...text].flatMap((letter) => codes.get(letter)));
}

Deno.test("an undeclared character set is guessed, with a note, in prose and in the comments of code", async () => {
  const sentences = [
    ["windows-1251", "Время ожидания по умолчанию равно тридцати секундам."],
    ["iso-8859-2", "Hasło można zmienić w ustawieniach, a faktura przychodzi pocztą."],
    ["windows-1250", "Heslo se dá změnit v nastavení, a to také pro všechny uživatele."],
    ["windows-1254", "Şifrenizi ayarlar bölümünden değiştirebilir ve bir yenisini alabilirsiniz."],
    ["windows-1252", "Die Größe der Datei ist für den Empfänger nicht wichtig."],
    ["gbk", "这个函数用来计算所有订单的总价，并且在出现错误的时候返回一个空值。"],
    ["shift_jis", "この関数はすべての注文の合計を計算して、その結果を返します。"],
  ];
  const code = "export function total(orders) {\n  return orders.reduce((sum, order) => sum + order.price, 0);\n}\n";
  for (const [charset, sentence] of sentences) {
    const document = await read(encoded(sentence, charset), "a.txt");
    assert.deepEqual(texts(document), [sentence]);
    assert.match(document.notes[0], /guessed/);
    const source = `${code.repeat(20)}// ${sentence}\n${code}`;
    assert.equal((await decode(encoded(source, charset))).text, source);
    const labelled = await read(encoded(sentence, charset), "", { contentType: `text/plain; charset=${charset}` });
    assert.deepEqual([texts(labelled), labelled.notes], [[sentence], []]);
  }
});

Deno.test("source code may declare its character set", async () => {
  for (const first of ["#!/usr/bin/python\n# -*- coding: koi8-r -*-", '@charset "koi8-r";']) {
    assert.deepEqual(await decode(encoded(`${first}\nда`, "koi8-r")), { text: `${first}\nда` });
  }
});

Deno.test("a gzipped file reads as what it holds, within the limit", async () => {
  const packed = gzipSync("# Title\n\nWords.\n");
  for (const contentType of [undefined, "application/gzip", "text/markdown"]) {
    assert.deepEqual(await read(packed, "a.md.gz", { contentType }), await read("# Title\n\nWords.\n", "a.md"));
  }
  assert.deepEqual(texts(await read(Buffer.concat([gzipSync("one "), gzipSync("two")]), "a.gz")), ["one two"]);
  await assert.rejects(read(gzipSync("a".repeat(2000)), "a.gz", { maxBytes: 1000 }), { name: "TooLarge" });
  await assert.rejects(read(packed.subarray(0, 20), "a.gz"), { message: /gzip file is damaged/ });
  await assert.rejects(read(gzipSync("a".repeat(257) + "ustar"), "a.tgz"), { message: /tar archive/ });
});

Deno.test("a folder's documents are known by their names", () => {
  const formats = {
    "docs/A.MD": "markdown",
    "manual.pdf.gz": "pdf",
    "notes.txt": "text",
    "changelog.Debian.gz": "text",
    "README": "text",
    "api.yaml": "yaml",
    "install.sh": undefined,
    "requirements.txt": undefined,
    "logo.svg": undefined,
    "news.png": undefined,
    "a.out": undefined,
  };
  for (const [path, format] of Object.entries(formats)) assert.equal(documentFormatOf(path), format, path);
});
