/** Rows that each have a name and some 32-bit numbers. For 50,000 files it loads several times as fast as JSON. */
export interface Table<Rest> {
  /** None holds a NUL. */
  names: string[];
  numbers: ArrayLike<number>;
  /** Whatever else there is, stored as JSON. */
  rest: Rest;
}

export function packTable({ names, numbers, rest }: Table<unknown>): Uint8Array {
  const text = new TextEncoder().encode([JSON.stringify(rest), ...names].join("\0"));
  const textStart = 4 + numbers.length * 4, bytes = new Uint8Array(textStart + text.length);
  const head = new Int32Array(bytes.buffer, 0, 1 + numbers.length);
  head[0] = numbers.length;
  head.set(numbers, 1);
  bytes.set(text, textStart);
  return bytes;
}

/** The length of a packed table's `numbers`. */
export function numberCount(bytes: Uint8Array): number {
  // A copy is aligned, as `bytes` may not be.
  return new Int32Array(bytes.slice(0, 4).buffer)[0];
}

export function unpackTable<Rest>(bytes: Uint8Array): Table<Rest> {
  const textStart = 4 + numberCount(bytes) * 4;
  const names = new TextDecoder().decode(bytes.subarray(textStart)).split("\0");
  return { rest: JSON.parse(names.shift()!), names, numbers: new Int32Array(bytes.slice(4, textStart).buffer) };
}
