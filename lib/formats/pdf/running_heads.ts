import { byBaseline, type Run } from "./runs.ts";

const PAGE_NUMBER = /^[-–[ ]*(?:page )?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:\/|of) ?\d+)?[-–\] ]*$/i;
/** A number within a running head that is worded or set off as a page's, unlike that of "Article 7". */
const NUMBER_OF_PAGE =
  /(?<=(?:\b(?:p[aá]g(?:e|ina)?|pg?|s(?:eite|ida|ide|trona|trana)?)|стр(?:аница)?|第| [-–—·•|/])\.? ?)\d+|(?<!\d)\d+(?= ?(?:\/ ?\d|of \d|[|·•页頁]))/gi;
/** The share of a page's height, at the top and at the bottom, in which running heads are looked for. */
const MARGIN = 0.16;
/** Browsers print theirs this near the edge, with no gap to the body. */
const RIM = 0.035;
/** A watermark is at least this many times the size of the body text. */
const STAMP_SIZE = 2.5;

/** A line at the top or bottom of a page, clear of the body. */
interface MarginLine {
  runs: Run[];
  /** What it would share with the running heads of other pages: its words, or how far its number is from the page's. */
  signs: string[];
  text: string;
}

/** The runs that are page numbers, or that repeat from page to page in the margin or as a watermark. */
export function findRunningHeads(pages: { runs: Run[]; height: number }[], bodySize: number): Set<Run> {
  const candidates = pages.flatMap(({ runs, height }, page) => {
    const stamps = runs.filter(({ size, y }) => size > bodySize * STAMP_SIZE && y > height / 3);
    const rows = byBaseline(stamps.length > 0 ? runs.filter(({ size }) => size <= bodySize * STAMP_SIZE) : runs);
    const top = marginRows(rows, (y) => y / height), bottom = marginRows(rows.toReversed(), (y) => 1 - y / height);
    const small = [...new Set([...top, ...bottom])].filter((row) => row.every(({ size }) => size < bodySize * 1.12));
    const found = [...small, ...stamps.map((run) => [run])].map((row) => describe(row, page));
    // A page that has nothing else keeps its words.
    return small.length < rows.length ? found : found.filter(({ text }) => /^\W*\d+\W*$/.test(text));
  });
  const counts = new Map<string, number>();
  for (const sign of candidates.flatMap(({ signs }) => signs)) counts.set(sign, (counts.get(sign) ?? 0) + 1);
  const enough = Math.max(2, Math.min(3, pages.length / 2));
  const repeats = ({ signs, text }: MarginLine) =>
    PAGE_NUMBER.test(text) || signs.some((sign) => counts.get(sign)! >= enough);
  return new Set(candidates.filter(repeats).flatMap(({ runs }) => runs));
}

/** The first one or two rows, if they lie in the margin and a gap parts them from the rest. */
function marginRows(rows: Run[][], depthOf: (y: number) => number): Run[][] {
  const count = [2, 1].find((count) => {
    const last = rows[count - 1]?.[0], next = rows[count]?.[0];
    if (!last || depthOf(last.y) > MARGIN) return false;
    return !next || Math.abs(next.y - last.y) > last.size * 1.9 || (depthOf(last.y) < RIM && depthOf(next.y) >= RIM);
  });
  return rows.slice(0, count ?? 0);
}

function describe(runs: Run[], page: number): MarginLine {
  const text = runs.map((run) => run.text).join(" "), place = Math.round(runs[0].y / 3);
  // A page number stands apart; one that opens a sentence belongs to a footnote or a list.
  const numbers = [runs[0], runs.at(-1)!].filter((run) => /\d/.test(run.text) && PAGE_NUMBER.test(run.text));
  const offsets = numbers.map((run) => `${place} +${Number(/\d+/.exec(run.text)![0]) - page}`);
  // Only the page's own number may differ: lines that differ in another number say different things.
  const forms = [...text.matchAll(NUMBER_OF_PAGE)].slice(0, 8).map(({ 0: number, index }) =>
    `${text.slice(0, index)}#${Number(number) - page}${text.slice(index + number.length)}`
  );
  return { runs, text, signs: [...new Set([...offsets, ...[text, ...forms].map((form) => `${place} ${form}`)])] };
}
