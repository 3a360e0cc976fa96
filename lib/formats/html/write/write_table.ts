import type { BlockWriter } from "./block_writer.ts";
import { codeLanguage } from "./code.ts";
import { codeText } from "./code_text.ts";
import { collapse, type Element } from "../parse/element.ts";
import { type InlineContext, inlineText } from "./inline.ts";
import { readRows, type SpanBudget } from "./table.ts";

const MOST_HEADER_ROWS = 4;
/** A longer cell across the table is a remark, and not the name of a group of rows. */
const LONGEST_GROUP_NAME = 100;

/** Writes a data table's caption and rows, each tied to the rows that name its columns. */
export function writeTable(table: Element, writer: BlockWriter, context: InlineContext, budget: SpanBudget): void {
  let introduction = writer.introduction() ?? [];
  for (const caption of table.elements.filter(({ tag, standing }) => tag === "caption" && standing !== "dropped")) {
    const text = collapse(inlineText(caption, context));
    if (text !== "") introduction = [...introduction.slice(-3), writer.add("prose", text)];
  }
  let header: number[] = [];
  let needs = introduction;
  let afterHeader = false;
  for (const { text, role, samples, hidden } of readRows(table, context, budget)) {
    const outer = writer.context;
    if (hidden) writer.context = { ...outer, hidden };
    if (role === "header" && !afterHeader) header = [];
    const named = role === "group" && text.length <= LONGEST_GROUP_NAME;
    const own = role === "header" || named ? [...introduction, ...header] : needs;
    const row = text === "" ? [] : [writer.add("row", writer.context.struck ? `~~${text}~~` : text, own)];
    for (const sample of samples) writer.code(codeText(sample), codeLanguage(sample), [...own, ...row]);
    if (role === "header" && header.length < MOST_HEADER_ROWS) header = [...header, ...row];
    if (role === "header" || named) needs = [...introduction, ...header, ...named ? row : []];
    afterHeader = role === "header";
    writer.context = outer;
  }
}
