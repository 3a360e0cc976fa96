import { type JSONVisitor, visit } from "jsonc-parser";

/**
 * The cells of a Jupyter notebook as plain text, or undefined if it is none. Each line of a cell keeps the number that
 * it has in the file, and all other lines (JSON, outputs, images) are blank. The line before a cell marks it as Jupytext
 * does: `# %%`, or `# %% [markdown]`. Where the file has several on one line, they take the next free numbers.
 */
export function notebookText(json: string): string | undefined {
  const lines: string[] = [];
  let type = "", source: { text: string; line: number }[] = [], isNotebook = false;
  const put = (text: string, line: number): void => {
    while (lines.length < line) lines.push("");
    lines.push(text);
  };
  let depth = 0;
  const visitor: JSONVisitor = {
    onObjectBegin(_offset, _length, _line, _column, path) {
      if (++depth === 2) isNotebook ||= path()[0] === "cells";
    },
    onLiteralValue(value, _offset, _length, line, _column, pathOf) {
      if (depth !== 2 || typeof value !== "string") return;
      const [list, , key] = pathOf();
      if (list === "cells" && key === "cell_type") type = value;
      if (list === "cells" && key === "source") source.push({ text: value, line });
    },
    onObjectEnd() {
      if (depth-- !== 2 || source.length === 0) return;
      put(type === "code" ? "# %%" : `# %% [${type || "raw"}]`, source[0].line - 1);
      for (const { text, line } of source) {
        for (const piece of text.replace(/\r?\n$/, "").split(/\r?\n/)) put(piece, line);
      }
      [type, source] = ["", []];
    },
  };
  try {
    visit(json, visitor);
  } catch (error) {
    // Nested deeper than the stack allows, as no notebook is.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
  return isNotebook ? `${lines.join("\n")}\n` : undefined;
}
