import { byBaseline, type Piece } from "./runs.ts";

/** As many numbers as this in an even column count the lines of the paper, whatever stands beside them. */
const MANY = 15;

/** The numbers that count the lines of a manuscript, a legal text or a listing. */
export function findLineNumbers(pieces: Piece[], pitches: Map<string, number>): Set<Piece> {
  const numbers = new Set(pieces.filter(({ text }) => /^\d{1,4}$/.test(text))), found = new Set<Piece>();
  if (numbers.size < 3 || numbers.size > 400) return found;
  for (const column of countingColumns([...numbers])) {
    const [{ size, y: top }] = column, bottom = column.at(-1)!.y, members = new Set(column);
    const left = Math.min(...column.map((piece) => piece.left)),
      right = Math.max(...column.map((piece) => piece.right));
    const near = pieces.filter((piece) =>
      !members.has(piece) && piece.y > top - size * 2.2 && piece.y < bottom + size / 2
    );
    // A table's column has a heading.
    if (near.some((piece) => piece.left < right && piece.right > left && piece.y > top - size / 2)) continue;
    const isHeaded = near.some((piece) =>
      piece.left < right && piece.right > left && piece.right - piece.left < size * 8
    );
    const beside = near.filter((piece) => piece.y > top - size / 2 && !numbers.has(piece));
    const isMargin = beside.every((piece) => piece.left > right) || beside.every((piece) => piece.right < left);
    const lines = byBaseline(beside);
    const isListing = !pitches.has(column[0].font) && lines.every(([first]) =>
      pitches.has(first.font) && first.left > right
    ) &&
      beside.some((piece) => piece.size > size || /[(){};=]/.test(piece.text));
    const isUnbroken = (line: Piece[]) =>
      line.every((piece, at) => at === 0 || piece.left - line[at - 1].right < size * 1.5);
    const flowing = lines.filter((line) =>
      isUnbroken(line) && /^\p{Ll}\S* \S+ /u.test(line.map(({ text }) => text).join(" "))
    );
    const step = (bottom - top) / (column.length - 1);
    const isPaper = column.length >= MANY && bottom - top > 500 &&
      lines.filter(isUnbroken).length > lines.length * 0.8 &&
      column.every((piece, at) => Math.abs(piece.y - top - at * step) < 2);
    if (lines.length > 0 && !isHeaded && (isListing || isMargin && (flowing.length >= lines.length * 0.4 || isPaper))) {
      for (const piece of column) found.add(piece);
    }
  }
  return found;
}

/** Three or more numbers under each other that rise by one, five or ten. */
function countingColumns(numbers: Piece[]): Piece[][] {
  const columns: Piece[][] = [];
  for (const piece of numbers.sort((a, b) => a.y - b.y)) {
    const column = columns.findLast((column) => {
      const last = column.at(-1)!, rise = Number(piece.text) - Number(last.text);
      const isAligned = Math.abs(last.right - piece.right) < 1 || Math.abs(last.left - piece.left) < 1;
      return isAligned &&
        (column.length > 1 ? rise === Number(column[1].text) - Number(column[0].text) : [1, 5, 10].includes(rise));
    });
    if (column) column.push(piece);
    else columns.push([piece]);
  }
  return columns.filter(({ length }) => length >= 3);
}
