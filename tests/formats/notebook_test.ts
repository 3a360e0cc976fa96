import assert from "node:assert/strict";
import { neededBy, pathOf, read, texts } from "./reading.ts";

const PICTURE = "iVBORw0K".repeat(50);
const code = (source, ...outputs) => ({ cell_type: "code", source, outputs });
const NOTEBOOK = JSON.stringify({
  cells: [
    { cell_type: "markdown", source: ["# Smoothing\n", "\n", `![a plot](data:image/png;base64,${PICTURE})\n`, "```"] },
    code(["x = 1\n", "print(x)"], { output_type: "stream", text: ["1\n"] }),
    code("plot(x)", { data: { "image/png": PICTURE, "text/plain": ["<Figure size 9x9>"] } }),
    code("show()", { data: { "text/html": "<p>Five <b>wide</b></p>", "text/plain": "<IPython.HTML object>" } }),
    code("x / 0", { ename: "ZeroDivisionError", evalue: "no", traceback: ["\x1b[0;31mline 1\x1b[0m"] }),
  ],
  metadata: { language_info: { name: "python" } },
  nbformat: 4,
});

Deno.test("a notebook gives its cells, outputs and errors, and no base64", async () => {
  for (const [name, contentType] of [["A.IPYNB"], ["", "text/plain"], ["a.ipynb", "application/json"]]) {
    const document = await read(NOTEBOOK, name, { contentType });
    assert.deepEqual(texts(document), [
      "a plot",
      "x = 1\nprint(x)",
      "1",
      "plot(x)",
      "[image/png] <Figure size 9x9>",
      "show()",
      "Five wide",
      "x / 0",
      "line 1\nZeroDivisionError: no",
    ]);
    assert.equal(document.blocks[1].language, "python");
    assert.deepEqual([pathOf(document, "ZeroDiv"), neededBy(document, "ZeroDiv")], ["Smoothing > cell 5", ["x / 0"]]);
  }
});

Deno.test("a notebook that is cut short is read as JSON", async () => {
  assert.equal((await read(NOTEBOOK.slice(0, -9), "a.ipynb")).format, "json");
});
