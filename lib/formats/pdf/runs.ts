/** Text as the file draws it. Distances are in points, with x along the line and y down the page. */
export interface Piece {
  text: string;
  left: number;
  right: number;
  /** The baseline. */
  y: number;
  size: number;
  font: string;
}

/** Pieces that follow each other on a line with no more than a space between them. */
export interface Run extends Piece {
  /** Its place in the order of drawing. */
  order: number;
  /** The width of a character, if all its fonts are monospaced. */
  pitch?: number;
}

export const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\u30fc\uff00-\uffef]/u;
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}]/u;
/** A list's marker or a section's number, which stands further from its text than a word does. */
export const MARKER = /^(?:[•◦▪■●○‣·∙*–—\uf0a7\uf0b7-]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]|\[\d+\])(?= |$)/;

/** Joins the pieces of one page into runs. `pitches` has the monospaced fonts, with their character width in ems. */
export function joinRuns(pieces: Piece[], pitches: Map<string, number>): Run[] {
  const groups: Piece[][] = [];
  let left = 0, right = 0, base: Piece | undefined;
  for (const piece of pieces) {
    const group = groups.at(-1), last = group?.at(-1), em = Math.max(piece.size, base?.size ?? 0);
    if (group && last && base && Math.abs(piece.y - base.y) < em * 0.55) {
      // Bold is sometimes made by drawing the text twice.
      if (
        piece.text === last.text && Math.abs(piece.left - last.left) < (last.right - last.left) / last.text.length / 4
      ) {
        continue;
      }
      const isLeader = /^\.(?: ?\.)*$/.test(piece.text);
      const reach = isLeader || (group.length === 1 && MARKER.exec(last.text)?.[0] === last.text) ? 3 : 0.95;
      if (piece.left - right < em * reach && left - piece.right < em * 0.95) {
        group.push(piece);
        left = Math.min(left, piece.left);
        right = Math.max(right, piece.right);
        if (piece.size > base.size) base = piece;
        continue;
      }
    }
    groups.push([piece]);
    ({ left, right } = base = piece);
  }
  return groups.map((group, order) => toRun(group, order, pitches));
}

function toRun(pieces: Piece[], order: number, pitches: Map<string, number>): Run {
  const main = pieces.reduce((longest, piece) => piece.text.length > longest.text.length ? piece : longest);
  const backwards = RIGHT_TO_LEFT.test(main.text);
  // An accent or a fraction is drawn over what came before it, so only pieces that lie clear of each other move.
  pieces.sort((a, b) => (a.right <= b.left ? -1 : b.right <= a.left ? 1 : 0) * (backwards ? -1 : 1));
  const ems = pieces.every(({ font }) => pitches.has(font)) ? pitches.get(main.font) : undefined;
  const pitch = ems && ems * main.size;
  let { text, left, right } = pieces[0];
  for (let at = 1; at < pieces.length; at++) {
    const piece = pieces[at], before = pieces[at - 1];
    const gap = backwards ? left - piece.right : piece.left - right;
    const isRaised = piece.size < before.size * 0.9 && before.y - piece.y > before.size * 0.2;
    if (pitch && gap > pitch / 2) text += " ".repeat(Math.round(gap / pitch));
    else if (gap > Math.max(piece.size, before.size) * (isWide(before.text, piece.text) ? 0.6 : 0.14)) text += " ";
    else if (isRaised && (/^[\d+−-]/.test(piece.text) || /\d$/.test(before.text))) text += "^";
    else if (at === 1 && before.size < piece.size * 0.9 && piece.y - before.y > piece.size * 0.2) text = `^${text} `;
    text += piece.text;
    left = Math.min(left, piece.left);
    right = Math.max(right, piece.right);
  }
  return { text, left, right, y: main.y, size: main.size, font: main.font, order, pitch };
}

/** Chinese and Japanese have no spaces between words. */
function isWide(before: string, after: string): boolean {
  return CJK.test(before.slice(-1)) && CJK.test(after[0]);
}

/** Two lines of a paragraph as one. A hyphen at the break stays, since nothing tells it from the word's own. */
export function joinWrapped(before: string, after: string): string {
  return /\S[-‐]$/.test(before.slice(-2)) || isWide(before, after) ? before + after : `${before} ${after}`;
}

/** The fonts whose Latin letters all have one width, with that width in ems. Many PDFs do not declare them. */
export function monospacedFonts(pages: Piece[][], declared: Set<string>): Map<string, number> {
  const samples = new Map<string, Map<string, number>>();
  for (const { text, left, right, size, font } of pages.flat()) {
    const widths = samples.get(font) ?? samples.set(font, new Map()).get(font)!;
    const isLatin = widths.size < 200 && /^[ -~]+$/.test(text) && (declared.has(font) || /[a-z]{2}/.test(text));
    if (isLatin) widths.set(text, (right - left) / text.length / size);
  }
  const pitches = new Map<string, number>();
  for (const [font, byText] of samples) {
    const widths = [...byText.values()].sort((a, b) => a - b), median = widths[widths.length >> 1];
    const even = widths.filter((width) => Math.abs(width - median) < 0.002).length;
    const isEven = declared.has(font) || (even >= 4 && even > widths.length * 0.6);
    if (isEven && median > 0.4 && median < 0.8) pitches.set(font, median);
  }
  return pitches;
}

/** The value that has the most weight. */
export function commonest<Value>(weighted: Iterable<[Value, number]>): Value | undefined {
  const totals = new Map<Value, number>();
  for (const [value, weight] of weighted) totals.set(value, (totals.get(value) ?? 0) + weight);
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** From the leftmost to the rightmost edge. */
export function extent(runs: Pick<Piece, "left" | "right">[]): { left: number; right: number; width: number } {
  const left = runs.reduce((least, run) => Math.min(least, run.left), Infinity);
  const right = runs.reduce((most, run) => Math.max(most, run.right), -Infinity);
  return { left, right, width: right - left };
}

/** Groups things by baseline, from the top down. */
export function byBaseline<Item extends Pick<Piece, "y" | "size" | "left">>(items: Item[]): Item[][] {
  const rows: Item[][] = [];
  for (const item of items.toSorted((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    if (row && item.y - row[0].y < Math.min(item.size, row[0].size) * 0.5) row.push(item);
    else rows.push([item]);
  }
  for (const row of rows) row.sort((a, b) => a.left - b.left);
  return rows;
}
