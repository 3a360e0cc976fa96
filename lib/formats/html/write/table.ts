import type { Element } from "../parse/element.ts";
import { Hint } from "../survey/hints.ts";
import { iconLabel } from "../survey/icons.ts";
import { asHidden, type InlineContext, isStruck, lineOf } from "./inline.ts";
import { Holds } from "../survey/measure.ts";
import { Style } from "../style/style.ts";

/** The HTML standard's own bound on `colspan`. */
const WIDEST_SPAN = 1000;

export interface Row {
  element: Element;
  text: string;
  /** A `header` names the columns; a `group` is one cell across the table, naming the rows below it. */
  role: "header" | "group" | "data";
  /** Code samples of several lines, taken out of its cells. */
  samples: Element[];
  hidden: boolean;
}

/** How many more characters a page's spanned cells may repeat. Past it, each is printed once. */
export interface SpanBudget {
  left: number;
}

const isCell = ({ tag }: Element) => tag === "td" || tag === "th";

/** The table's own rows, whatever groups them. */
function rowsOf(table: Element): Element[] {
  const rows = table.findAll(({ tag, standing }) => tag === "tr" || tag === "table" || standing === "dropped")
    .filter(({ tag, standing }) => tag === "tr" && standing !== "dropped");
  // A browser shows the head first and the foot last, wherever they are written.
  const head = table.elements.find(({ tag }) => tag === "thead");
  const place = ({ parent }: Element) => parent === head ? -1 : parent!.tag === "tfoot" ? 1 : 0;
  return rows.sort((a, b) => place(a) - place(b));
}

function cellsOf(row: Element): Element[] {
  return row.findAll(isCell);
}

/** Whether a table only arranges the page, so that its cells are read one after another. */
export function isLayout(table: Element): boolean {
  const role = table.get("role");
  if (role === "presentation" || role === "none" || table.holds & (Holds.Chosen | Holds.H1) || table.is(Hint.Note)) {
    return true;
  }
  const rows = rowsOf(table);
  const sample = rows.slice(0, 20).map(cellsOf);
  const cells = sample.flat();
  // An ARIA table may hold text outside its cells.
  if (cells.length === 0 || (role && rows.reduce((sum, row) => sum + row.size, 0) < table.size * 0.8)) return true;

  if (table.parent!.is(Hint.Note) && table.size === table.parent!.size) return true;
  const headed = sample[0].some(({ tag }) => tag === "th") &&
    sample[0].every(({ tag, size }) => tag === "th" || size === 0);
  const oneColumn = sample.every((row) => row.length <= 1) && rows.length <= 20;
  if (headed && rows.length > 1 && (sample[0].length > 1 || rows[0].parent!.tag === "thead")) return false;
  if (oneColumn && (!headed || table.holds & Holds.Heading)) return true;
  if (table.holds & (Holds.Table | Holds.Heading) && !cells.some(({ tag }) => tag === "th")) return true;
  return cells.some((cell) =>
    cell.holds & (Holds.Block | Holds.Break) && (cell.size > 2000 || (cell.size > 500 && cell.size > table.size * 0.6))
  );
}

/** The rows as lines, with spanned cells repeated. Each is read when it is asked for, so its anchors lead to it. */
export function* readRows(table: Element, context: InlineContext, budget: SpanBudget): Generator<Row> {
  const rows = rowsOf(table);
  // A cell that spans past the last column, as `colspan="99"` does, adds no columns.
  const width = rows.reduce((most, row) => Math.max(most, cellsOf(row).slice(0, -1).reduce(addSpan, 1)), 1);
  /** For each column, a cell from an earlier row that reaches down, and the last row it reaches. */
  let above: { text: string; until: number }[] = [];
  for (const [at, element] of rows.entries()) {
    if (element.parent !== rows[at - 1]?.parent || budget.left < 0) above = [];
    if (element.id !== "") context.meet?.(element);
    const cells = cellsOf(element);
    const samples: Element[] = [];
    const inCell = { ...context, samples };
    const texts: string[] = [];
    const repeat = (text: string) => (budget.left -= text.length + 3) >= 0 && texts.push(text);
    const fillFromAbove = () => {
      while (above[texts.length]?.until >= at && repeat(above[texts.length].text));
    };
    let across = false;
    for (const cell of cells) {
      fillFromAbove();
      const text = cellText(cell, inCell);
      const start = texts.push(text) - 1;
      const span = cell === cells.at(-1) ? Math.min(addSpan(0, cell), width - start) : addSpan(0, cell);
      across = cells.length === 1 && start === 0 && span === width && width > 1;
      while (!across && texts.length < start + span && repeat(text));
      const down = parseInt(cell.get("rowspan") ?? "1");
      if (down > 1 || down === 0) {
        for (let column = start; column < texts.length; column++) {
          above[column] = { text, until: down ? at + down - 1 : Infinity };
        }
      }
    }
    while (above.at(-1)?.until! < at || (above.length > 0 && !above.at(-1))) above.pop();
    for (fillFromAbove(); texts.length < above.length && repeat("");) fillFromAbove();
    if (samples.length === 0 && texts.every((text) => text === "")) continue;
    const hidden = element.looks(Style.Hidden) || element.parent!.looks(Style.Hidden) && element.parent !== table;
    const role = hidden
      ? "data"
      : across
      ? "group"
      : isHeader(element, cells, at === 0 && rows.length > 2)
      ? "header"
      : "data";
    yield { element, text: texts.join(" | ").trim(), role, samples, hidden };
  }
}

function addSpan(sum: number, cell: Element): number {
  const span = cell.attributes.length === 0 ? 1 : parseInt(cell.get("colspan") ?? cell.get("aria-colspan") ?? "1");
  return sum + (span > 1 ? Math.min(span, WIDEST_SPAN) : 1);
}

/** A table that marks no header most often has it in its first row all the same. */
function isHeader(row: Element, cells: Element[], first: boolean): boolean {
  if (row.parent!.tag === "thead") return true;
  if (cells.some(({ tag }) => tag === "th")) {
    return cells.every(({ tag, size }, at) => tag === "th" || (size === 0 && at === 0)) &&
      cells.at(-1)!.get("scope") !== "row";
  }
  return first && cells.every((cell) => cell.size < 60) &&
    (cells.length > 2 ||
      cells.every((cell) => cell.size === 0 || cell.find(({ tag }) => tag === "b" || tag === "strong")));
}

function cellText(cell: Element, context: InlineContext): string {
  if (cell.id !== "") context.meet?.(cell);
  if (cell.standing === "dropped" && cell.looks(Style.Unreadable)) return "";
  const line = cell.looks(Style.Hidden) ? asHidden(lineOf(cell)) : lineOf(cell, context) || iconLabel(cell);
  const text = line !== "" && (isStruck(cell) || isStruck(cell.parent!)) ? `~~${line}~~` : line;
  return text.includes("|") ? text.replaceAll("|", "\\|") : text;
}
