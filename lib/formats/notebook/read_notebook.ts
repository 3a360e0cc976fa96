import { DocumentBuilder } from "../builder.ts";
import type { Document } from "../document.ts";
import { TooManyBlocks } from "../markdown/block_parser.ts";
import { MarkdownReader } from "../markdown/read_markdown.ts";
import { moreThan } from "../more_than.ts";
import { withoutTerminalCodes } from "../text/terminal_codes.ts";
import { withLineFeeds } from "../../text/line_feeds.ts";

// deno-lint-ignore no-explicit-any
type Json = any;

/** Deeper than any heading, so that the cell's number ends a path. */
const CELL_LEVEL = 1000;
/** A longer cell does not print along with its output. */
const LONGEST_NEEDED = 600;
/** `JSON.parse` makes an object of each. */
const MOST_CONTAINERS = 1_000_000;

/** Reads a Jupyter notebook's cells, outputs and errors. Anything else, or a damaged one, is read as JSON. */
export async function readNotebook(text: string, baseUrl?: string): Promise<Document> {
  const notebook = parsed(text), cells = notebook?.cells ?? notebook?.worksheets?.[0]?.cells;
  try {
    if (Array.isArray(cells)) return await readCells(cells, notebook.metadata, baseUrl);
  } catch (error) {
    if (!(error instanceof TooManyBlocks)) throw error;
  }
  return (await import("../data/read_json.ts")).readJson(text);
}

async function readCells(cells: Json[], metadata: Json, baseUrl: string | undefined): Promise<Document> {
  const builder = new DocumentBuilder("notebook"), markdown = new MarkdownReader(builder, baseUrl);
  const language = textOf(metadata?.language_info?.name ?? metadata?.kernelspec?.language);
  const addCode = (code: string, language: string, needs?: number[]): number | undefined =>
    code.trim() === ""
      ? undefined
      : builder.add({ kind: "code", text: code.replace(/^\n+/, "").trimEnd(), language, needs });

  for (const [at, cell] of cells.entries()) {
    const source = textOf(cell?.source ?? cell?.input),
      outputs: Json[] = Array.isArray(cell?.outputs) ? cell.outputs : [];
    if (cell?.cell_type === "markdown" || cell?.cell_type === "heading") {
      await markdown.write(cell.level ? `# ${source}` : source);
    } else if (source.trim() !== "" || outputs.length > 0) {
      builder.heading(CELL_LEVEL, `cell ${at + 1}`, { minor: true });
      const code = addCode(source, cell.cell_type === "code" ? language : "");
      const needs = code !== undefined && source.length <= LONGEST_NEEDED ? [code] : undefined;
      for (const output of outputs) {
        const error = output?.ename !== undefined;
        addCode(error ? errorText(output) : await outputText(output), error ? "error" : "output", needs);
      }
      builder.close(CELL_LEVEL);
    }
  }
  return markdown.finish();
}

function parsed(text: string): Json {
  try {
    return moreThan(MOST_CONTAINERS, /[[{]/g, text) ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A notebook stores text whole or as a list of lines. Embedded files are left out. */
function textOf(value: Json, separator = ""): string {
  const text = [value].flat().filter((part) => typeof part === "string").join(separator).toWellFormed();
  return withoutTerminalCodes(withLineFeeds(text)).replace(/(data:[\w/+.-]+;base64,)[\w+/=]{100,}/g, "$1…");
}

function errorText({ ename, evalue, traceback }: Json): string {
  const trace = textOf(traceback, "\n"), message = `${textOf(ename)}: ${textOf(evalue)}`;
  return trace.includes(message) ? trace : `${trace}\n${message}`;
}

/** The plainest form of an output that says something. An image is only named. */
async function outputText(output: Json): Promise<string> {
  const data = output?.data ?? {}, plain = textOf(output?.text ?? data["text/plain"]);
  if (plain !== "" && !/^<[\w.]+(?: object| at 0x| size |>)/.test(plain)) return plain;
  const marked = textOf(data["text/markdown"] ?? data["text/latex"]), html = textOf(data["text/html"]);
  if (marked) return marked;
  if (data["application/json"]) return JSON.stringify(data["application/json"]);
  const page = html ? (await import("../html/read_html.ts")).readHtml(`<main>${html}</main>`) : undefined;
  const shown = [...page?.sections ?? [], ...page?.blocks ?? []].map((part) => "title" in part ? part.title : part.text)
    .join("\n");
  const other = Object.keys(data).find((type) => !type.startsWith("text/"));
  return shown.trim() || (other ? `[${other}] ${plain}` : plain);
}
