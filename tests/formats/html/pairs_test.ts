// Each case in pairs/ is `=== name`, HTML, `--- main` with what prints, and `--- peripheral` if anything is set aside.
// PARAGRAPH stands for a sentence of ordinary length, on both sides.
import assert from "node:assert/strict";
import { BASE, PARAGRAPH, printed, read } from "./reading.ts";

const folder = new URL("pairs/", import.meta.url);

for (const { name: file } of Deno.readDirSync(folder)) {
  const cases = Deno.readTextFileSync(new URL(file, folder)).replaceAll("PARAGRAPH", PARAGRAPH).split(/^=== /m).slice(
    1,
  );
  for (const written of cases) {
    const [source, main, peripheral = ""] = written.split(/^--- (?:main|peripheral)\n/m);
    const [name, url = BASE] = source.slice(0, source.indexOf("\n")).split(" @ ");
    const html = source.slice(source.indexOf("\n") + 1);
    Deno.test(`${file}: ${name}`, () => {
      const document = read(html, url);
      assert.equal(printed(document), main.trimEnd());
      const aside = document.blocks.filter((block) => block.peripheral && block.text).map(({ text, hidden }) =>
        (hidden ? "[hidden] " : "") + text
      );
      assert.equal(aside.join("\n"), peripheral.trimEnd());
      assert.equal(document.wall, undefined);
      assert.deepEqual(read(html.replaceAll("\n", "\r\n"), url), document, "line ends change the result");
    });
  }
}
