import { type Box, boxOf, type Matrix } from "./drawing.ts";

/** A part of a path, and its place on the page. */
export interface Subpath {
  box: Box;
  isRectangle: boolean;
  /** Its horizontal and vertical edges. */
  edges: Box[];
}

/** How PDF.js encodes a path: each code is followed by this many numbers. */
const [MOVE, LINE, CLOSE] = [0, 1, 4], NUMBERS_AFTER = [2, 2, 6, 4, 0];
/** An edge this far off the horizontal or vertical is still on it. */
const SLACK = 0.1;

export function subpathsOf(path: ArrayLike<number>, matrix: Matrix): Subpath[] {
  const subpaths: Subpath[] = [];
  let x = 0, y = 0, startX = 0, startY = 0;
  for (let at = 0; at < path.length; at += 1 + NUMBERS_AFTER[path[at]]) {
    const code = path[at], end = at + NUMBERS_AFTER[code];
    const toX = code === CLOSE ? startX : path[end - 1], toY = code === CLOSE ? startY : path[end];
    const current = subpaths.at(-1);
    if (code === MOVE || !current) {
      [startX, startY] = [toX, toY];
      subpaths.push({ box: boxOf(matrix, [toX, toY, toX, toY]), isRectangle: true, edges: [] });
    } else {
      const edge = boxOf(matrix, [x, y, toX, toY]), { box } = current;
      const width = edge.right - edge.left, height = edge.bottom - edge.top;
      const isStraight = (code === LINE || code === CLOSE) && Math.min(width, height) < SLACK;
      if (isStraight && Math.max(width, height) >= SLACK) current.edges.push(edge);
      current.isRectangle &&= isStraight && current.edges.length <= 4;
      box.left = Math.min(box.left, edge.left);
      box.top = Math.min(box.top, edge.top);
      box.right = Math.max(box.right, edge.right);
      box.bottom = Math.max(box.bottom, edge.bottom);
    }
    [x, y] = [toX, toY];
  }
  return subpaths.filter(({ box }) => box.right > box.left || box.bottom > box.top);
}
