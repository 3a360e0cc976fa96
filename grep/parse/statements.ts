import { scan, type Tokens } from "./scan.ts";

/** Offsets in a text; `to` is not included. */
export interface Span {
  from: number;
  to: number;
}

/** A statement with all that it holds. */
export interface Statement extends Span {
  /**
   * Its start on one line, without comments and with its brackets emptied: `async function add() {}`. Under the
   * `indentation` layout, only its first line.
   */
  shape: string;
  /** The insides of its brackets, in order, and then its indented lines. */
  parts: Span[];
}

/** How a language's text divides into statements. */
export interface Syntax extends Tokens {
  /**
   * What ends a statement, outside brackets. `semicolons`: a `;`, or a `}` at the end of a line. `lines`: a `;`, or a
   * line end with no operator or indentation to carry it on. `indentation`: the next line that is not indented more.
   */
  layout: "semicolons" | "lines" | "indentation";
  /** The start of a line that carries on a statement although it is not indented more, such as `end` or `else`. */
  carriesOn?: RegExp;
  /** Under `semicolons`, the shape of a line that needs none, such as a label. */
  standsAlone?: RegExp;
}

const [TAB, NEWLINE, SPACE, COMMA, SEMICOLON] = Array.from("\t\n ,;", (mark) => mark.charCodeAt(0));
const MAX_SHAPE_CHARACTERS = 600;
const MAX_STRING_CHARACTERS = 100;
const EMPTIED: Record<string, string> = { "(": "()", "[": "[]", "{": "{}" };
/** All but a single space, so that most shapes are left as they are. */
const ODD_SPACE = /\s{2,}|[^\S ]/g;
const ENDS_IN_OPERATOR = /(?:[=|&.?:<]|=>|(?<![+-])[+-])$/;
const STARTS_WITH_OPERATOR = /^(?:\.(?!\.)|[?:=|&{>+])/;

/** Source code, ready to be divided into statements at any depth. */
export class Code {
  readonly #ends: Int32Array;
  /** The indentation of the line on which `#skipBlank` last stopped. */
  #indent = 0;

  constructor(readonly text: string, readonly syntax: Syntax) {
    this.#ends = scan(text, syntax);
  }

  /** The statements of a span. In a list of arguments, commas divide them too. */
  statements({ from, to }: Span, isList = false): Statement[] {
    const found: Statement[] = [];
    this.#indent = from ? Infinity : 0;
    for (let at = this.#skipBlank(from, to); at < to; at = this.#skipBlank(found.at(-1)!.to, to)) {
      found.push(this.#statementAt(at, to, isList));
    }
    return found;
  }

  #statementAt(from: number, limit: number, isList: boolean): Statement {
    const { text, syntax } = this;
    const ends = this.#ends, indent = this.#indent, isIndented = syntax.layout === "indentation";
    const parts: Span[] = [];
    let shape = "";
    let copied = from;
    let headEnd = -1;
    let to = from;
    let isClosed = false;

    /** Adds the text up to `at` to the shape, and then `standIn` for the text up to `next`. */
    function addToShape(at: number, standIn: string, next: number): void {
      if (headEnd < 0 && shape.length < MAX_SHAPE_CHARACTERS) shape += text.slice(copied, at) + standIn;
      copied = next;
    }

    for (let at = from; at < limit;) {
      const end = ends[at];
      const mark = text.charCodeAt(at);
      if (end < 0) addToShape(at, " ", at = -end);
      else if (end > 0) {
        if (headEnd < 0) {
          const emptied = EMPTIED[text[at]];
          if (emptied) parts.push({ from: at + 1, to: end - 1 });
          addToShape(at, emptied ?? text.slice(at, Math.min(end, at + MAX_STRING_CHARACTERS)), end);
        }
        to = at = end;
      } else if (mark === NEWLINE) {
        const next = this.#skipBlank(at, limit);
        addToShape(at, " ", next);
        if (isClosed || next >= limit || !this.#carriesOn(shape, to, next, this.#indent - indent)) break;
        if (isIndented && headEnd < 0) headEnd = at;
        isClosed = isIndented && this.#indent === indent && text.startsWith("end\n", next);
        at = next;
      } else {
        at++;
        if (mark > SPACE) to = at;
        if (mark === SEMICOLON && !isIndented || mark === COMMA && isList) break;
      }
    }
    if (copied < to) addToShape(to, "", to);
    if (headEnd >= 0) parts.push({ from: headEnd, to });
    this.#indent = indent;
    if (shape.length >= MAX_SHAPE_CHARACTERS) {
      shape = shape.slice(0, MAX_SHAPE_CHARACTERS) + (text[to - 1] === "}" ? " {}" : "");
    }
    return { from, to, shape: shape.replace(ODD_SPACE, " ").trimEnd(), parts };
  }

  /** Whether the line at `next`, indented by `deeper` more than the statement that has reached `to`, belongs to it. */
  #carriesOn(shape: string, to: number, next: number, deeper: number): boolean {
    const { text, syntax: { layout, carriesOn, standsAlone } } = this;
    if (layout === "indentation" && deeper) return deeper > 0;
    const line = text.slice(next, next + 20);
    // After a blank line, a bracket starts a statement of its own.
    if (carriesOn?.test(line)) return !/^[({]/.test(line) || !text.slice(to, next).includes("\n\n");
    if (layout === "indentation") return false;
    if (layout === "semicolons") return line[0] === "{" || text[to - 1] !== "}" && !standsAlone?.test(shape);
    return deeper > 0 && text[to - 1] !== "}" || STARTS_WITH_OPERATOR.test(line) ||
      ENDS_IN_OPERATOR.test(text.slice(Math.max(0, to - 2), to));
  }

  /** The offset of the next code, past spaces and comments. */
  #skipBlank(at: number, limit: number): number {
    const text = this.text, ends = this.#ends;
    let indent = this.#indent;
    for (let isIndenting = at === 0; at < limit;) {
      const mark = text.charCodeAt(at);
      if (ends[at] < 0) {
        at = -ends[at];
        isIndenting = false;
        continue;
      }
      if (mark > SPACE) break;
      if (mark === NEWLINE) {
        indent = 0;
        isIndenting = true;
      } else if (isIndenting) indent += mark === TAB ? 8 : 1;
      at++;
    }
    this.#indent = indent;
    return at;
  }
}
