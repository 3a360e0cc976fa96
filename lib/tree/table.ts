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
  const { numbers, rest, namesAt } = openTable<Rest>(bytes);
  return { numbers, rest, names: namesAt(0, Infinity) };
}

/** As `unpackTable`, with the names left as bytes. `namesAt` gives those of some rows, which must not go back. */
export function openTable<Rest>(
  bytes: Uint8Array,
): Omit<Table<Rest>, "names"> & { namesAt(from: number, to: number): string[] } {
  const textStart = 4 + numberCount(bytes) * 4, decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const nextEnd = (from: number): number => Math.min(bytes.indexOf(0, from) >>> 0, bytes.length);
  /** The end of the name before `row`. */
  let end = nextEnd(textStart), row = 0;
  return {
    numbers: new Int32Array(bytes.slice(4, textStart).buffer),
    rest: JSON.parse(decoder.decode(bytes.subarray(textStart, end))),
    namesAt(from, to) {
      for (; row < from; row++) end = nextEnd(end + 1);
      const start = end + 1;
      if (to === Infinity) end = bytes.length;
      for (; row < to && end < bytes.length; row++) end = nextEnd(end + 1);
      return start > bytes.length ? [] : decoder.decode(bytes.subarray(start, end)).split("\0");
    },
  };
}
