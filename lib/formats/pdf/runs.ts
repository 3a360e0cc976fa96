/** Text as the file draws it. Distances are in points, with x along the line and y down the page. */
export interface Piece {
  text: string;
  left: number;
  right: number;
  /** The baseline. */
  y: number;
  size: number;
  font: string;
  /** The file draws its spaces, yet none before this piece. */
  abuts?: boolean;
}

/** Pieces that follow each other on a line with no more than a space between them. */
export interface Run extends Piece {
  /** Its place in the order of drawing. */
  order: number;
  /** The width of a character, if all its fonts are monospaced. */
  pitch?: number;
  /** The width of a character of its first piece, if that is monospaced. */
  firstPitch?: number;
  /** It is a whole row of a ruled table. */
  row?: "header" | "body";
}

export const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\u30fc\uff00-\uffef]/u;
/** A list's marker or a section's number, which stands further from its text than a word does. */
export const MARKER = /^(?:[•◦▪■●○‣·∙*–—\uf0a7\uf0b7-]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]|\[\d+\])(?= |$)/;

/** Joins the pieces of one page into runs. `pitches` has the monospaced fonts, with their character width in ems. */
export function joinRuns(pieces: Piece[], pitches: Map<string, number>): Run[] {
  const groups: Piece[][] = [], cellStarts = tightCellStarts(pieces, pitches);
  let left = 0, right = 0, base: Piece | undefined;
  for (const piece of pieces) {
    const group = groups.at(-1), last = group?.at(-1), em = Math.max(piece.size, base?.size ?? 0);
    if (group && last && base && Math.abs(piece.y - base.y) < em * 0.55) {
      const isLeader = /^\.(?: ?\.)*$/.test(piece.text);
      const reach = isLeader || (group.length === 1 && MARKER.exec(last.text)?.[0] === last.text)
        ? 3
        : cellStarts.has(piece)
        ? 0
        : 0.95;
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

/** The pieces that stand hardly further from the one before than a word would, but in a column with others that do. */
function tightCellStarts(pieces: Piece[], pitches: Map<string, number>): Set<Piece> {
  const starts = pieces.flatMap((piece, at) => {
    const before = pieces[at - 1], gap = before ? (piece.left - before.right) / piece.size : 0;
    const isCode = pitches.has(piece.font) || pitches.has(before?.font);
    const isApart = gap > (isCode ? 0.95 : piece.abuts ? 0.3 : 0.7) || (piece.abuts && gap > 0.45);
    return isApart && Math.abs(piece.y - before.y) < piece.size * 4 ? [{ piece, gap }] : [];
  }).sort((a, b) => a.piece.left - b.piece.left);
  const tight = starts.filter(({ piece, gap }, at) => {
    if (gap > 0.95) return false;
    const aligned = starts.slice(Math.max(0, at - 40), at + 40).filter(({ piece: other }) =>
      other !== piece && Math.abs(other.left - piece.left) < 0.5 && Math.abs(other.y - piece.y) < piece.size * 8
    );
    return aligned.length > 1 || (piece.abuts && aligned.length > 0);
  });
  return new Set(tight.map(({ piece }) => piece));
}

function toRun(pieces: Piece[], order: number, pitches: Map<string, number>): Run {
  const main = pieces.reduce((longest, piece) => piece.text.length > longest.text.length ? piece : longest);
  // A fraction is drawn over what came before it, so only pieces that lie clear of each other move.
  pieces.sort((a, b) => a.right <= b.left ? -1 : b.right <= a.left ? 1 : 0);
  // An arrow or a tick in code comes from another font.
  const isCode = pieces.every(({ font, text }, at) => pitches.has(font) || (at > 0 && /^[\u2190-\u2bff]$/.test(text)));
  const ems = isCode ? pitches.get(main.font) : undefined, firstEms = pitches.get(pieces[0].font);
  const pitch = ems && ems * main.size;
  let { text, left, right } = pieces[0];
  for (let at = 1; at < pieces.length; at++) {
    const piece = pieces[at], before = pieces[at - 1];
    const gap = piece.left - right;
    const isRaised = piece.size < before.size * 0.9 && before.y - piece.y > before.size * 0.2;
    if (pitch && gap > pitch / 2) text += " ".repeat(Math.round(gap / pitch));
    else if (gap > Math.max(piece.size, before.size) * (isWide(before.text, piece.text) ? 0.6 : 0.14)) text += " ";
    else if (isRaised && (/^[\d+−-]/.test(piece.text) || /\d$/.test(before.text))) text += "^";
    else if (at === 1 && before.size < piece.size * 0.9 && piece.y - before.y > piece.size * 0.2) text = `^${text} `;
    text = joinLinks(text, piece.text) ?? text + piece.text;
    left = Math.min(left, piece.left);
    right = Math.max(right, piece.right);
  }
  return {
    text,
    left,
    right,
    y: main.y,
    size: main.size,
    font: main.font,
    order,
    pitch,
    firstPitch: firstEms && firstEms * main.size,
  };
}

/** Two texts as one, if the first ends in a link with which the second starts. `join` joins their words. */
export function joinLinks(
  before: string,
  after: string,
  join = (first: string, second: string) => first + second,
): string | undefined {
  const [end, target, space] = after.startsWith("[") && /\]\(([^()\s]+)\)( *)$/.exec(before.slice(-2000)) || [];
  if (end && after.startsWith(`](${target})`, after.indexOf("]"))) {
    return join(before.slice(0, -end.length) + space, after.slice(1));
  }
}

/** Chinese and Japanese have no spaces between words. */
export function isWide(before: string, after: string): boolean {
  return CJK.test(before.slice(-1)) && CJK.test(after[0]);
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
