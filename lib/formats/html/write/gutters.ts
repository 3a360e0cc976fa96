import type { Element } from "../parse/element.ts";
import { BLOCKS } from "../parse/tags.ts";
import { Style } from "../style/style.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";

/** How highlighters mark a number that is part of the code. */
const NUMBER_TOKEN = /^(?:m[ifo]?|dv|fl|nu0|mtk\d+|pl-c1|lit)$|token|hljs|constant|literal|^(?:cm-|tok-)?number$/i;

/** A table whose first column numbers the lines of code in the last. */
export function isNumberedListing(table: Element): boolean {
  const row = table.find(({ tag }) => tag === "tr"), cells = row?.elements ?? [];
  return cells.length >= 2 && cells.length <= 3 && (isGutter(cells[0]) || numbersRowsOfCode(row!));
}

/** Rows numbered from 1, each with nothing but a line of code beside its number. */
function numbersRowsOfCode(first: Element): boolean {
  const isProgram = () => /[;{}=]/.test(first.parent!.textStart(500));
  const isLine = (cell: Element) =>
    cell.size === 0 || cell.is(Hint.Line | Hint.Code) || cell.looks(Style.KeepsSpaces) ||
    (cell.elements[0]?.size === cell.size &&
      (cell.elements[0].tag === "pre" || (cell.elements[0].tag === "code" && isProgram())));
  return first.next !== undefined &&
    first.parent!.elements.every(({ elements: cells }, at) =>
      cells.length === 2 && cells[0].tag === "td" && cells[0].textStart(20).trim() === String(at + 1) &&
      isLine(cells[1])
    );
}

/** An element that is called a gutter, or holds nothing else, and has only numbers in it. */
export function isGutter(element: Element): boolean {
  if (
    element.tag === "td" && element.next && element.parent!.size === element.parent!.parent!.size &&
    isColumnOfNumbers(element)
  ) return true;
  const named = element.is(Hint.Gutter) ||
    (element.tag === "td" && (element.holds & Holds.Gutter) !== 0 && !element.is(Hint.Line));
  if (!named || isNumberedSample(element) || !/^[\s\d.:|]*$/.test(element.textStart(5000))) return false;
  return element.tag !== "td" ? !element.is(Hint.Line) : element.next !== undefined;
}

/** Prism asks for line numbers by a class on the sample itself. */
function isNumberedSample({ tag, className }: Element): boolean {
  return (tag === "pre" || tag === "code") && className.includes("line-numbers");
}

/** Whether an element numbers the lines of the sample after it. */
export function isGutterOfNext(element: Element, inSample = false): boolean {
  const next = element.next!, parent = element.parent!;
  if (!isSample(next) && !inSample) return false;
  if (isGutter(element)) return true;
  // Two samples in a row may be an input and its output.
  const sideBySide = element.tag !== "pre" || parent.looks(Style.Flex);
  return sideBySide && element.size + next.size > parent.size - 30 && isColumnOfNumbers(element);
}

function isSample(element: Element): boolean {
  return element.tag === "pre" || element.tag === "code" || (element.holds & (Holds.Pre | Holds.Line)) !== 0;
}

/** Whether an element that stands before code holds nothing but several numbers that count up. */
function isColumnOfNumbers(column: Element): boolean {
  const next = column.next!;
  if (!/^\s*\d/.test(column.textStart(200)) || !(isSample(next) || (column.tag !== "td" && next.holds & Holds.Block))) {
    return false;
  }
  const spaced = ({ children }: Element): string =>
    children.map((child) => typeof child === "string" ? child : spaced(child)).join(" ");
  const numbers = spaced(column).trim().split(/\s+/).map(Number);
  return numbers.length > 1 && countsUp(numbers);
}

function countsUp(numbers: number[]): boolean {
  return numbers.every((number, at) => number === numbers[0] + at);
}

export function isNumber({ children }: Element): boolean {
  return children.length === 1 && typeof children[0] === "string" && /^ *\d{1,6}[.:|\u00a0\t ]*$/.test(children[0]);
}

/**
 * Of the elements that start a sample's lines with a number, the boxes to leave out as line numbers. These count up,
 * one on every line, and are set apart from the code by their box and not by a space.
 */
export function lineNumbersAmong(numbers: Element[], text: string): Set<Element> {
  const isToken = (number: Element) =>
    NUMBER_TOKEN.test(number.className) ||
    (number.className === "" && /^color/.test(number.get("style") ?? "") && !number.get("style")!.includes("width"));
  if (numbers.length === 0 || numbers.some(isToken) || !countsUp(numbers.map(({ rawText }) => parseInt(rawText)))) {
    return new Set();
  }
  // Wrappers that hold only the number go with it. A blank line is such a wrapper too, so the fewest count.
  const wrappers = numbers.reduce((fewest, number) => Math.min(fewest, wrappersOf(number)), Infinity);
  const boxes = numbers.map((number) => ancestor(number, wrappers));
  const lines = text.split("\n").filter((line) => line !== "");
  const isBox = (element: Element | undefined) => element !== undefined && BLOCKS.has(element.tag);
  const boxed =
    boxes.every(({ parent }, at) =>
      parent !== boxes[at + 1]?.parent && parent!.tag !== "pre" && parent!.tag !== "code"
    ) &&
    boxes.some((box) => box.next?.size && (isBox(box) || isBox(box.next)));
  const unspaced = numbers.length > 1 && lines.length === numbers.length &&
    numbers.some(({ rawText }, at) => /\s/.test(rawText) || /^[^\s\d,.:;)|+*-]/.test(lines[at].slice(rawText.length)));
  return new Set((boxed && lines.length <= 2 * numbers.length) || unspaced ? boxes : []);
}

function wrappersOf(number: Element): number {
  let count = 0;
  for (let at = number.parent; at?.parent && at.size === number.size && at.elements.length === 1; at = at.parent) {
    count++;
  }
  return count;
}

function ancestor(element: Element, levels: number): Element {
  return levels === 0 ? element : ancestor(element.parent!, levels - 1);
}
