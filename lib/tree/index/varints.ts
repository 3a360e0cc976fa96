/** Writes whole numbers below 2^31 in one to five bytes each, seven bits at a time. */
export class VarintWriter {
  bytes: Uint8Array;
  length = 0;

  constructor(capacity = 1024) {
    this.bytes = new Uint8Array(capacity);
  }

  number(value: number): void {
    if (this.length + 5 > this.bytes.length) this.#grow(5);
    for (; value > 127; value >>>= 7) this.bytes[this.length++] = value & 127 | 128;
    this.bytes[this.length++] = value;
  }

  /** Writes some bytes after their length. */
  piece(source: Uint8Array, start: number, end: number): void {
    let to = this.roomForPiece(end - start);
    // Most pieces are a few bytes, for which making a view costs more than the copy.
    for (const { bytes } = this; start < end;) bytes[to++] = source[start++];
  }

  /** Writes the length of a piece and leaves room for it. Returns where it starts. */
  roomForPiece(length: number): number {
    this.number(length);
    if (this.length + length > this.bytes.length) this.#grow(length);
    return (this.length += length) - length;
  }

  #grow(more: number): void {
    const larger = new Uint8Array((this.length + more) * 2);
    larger.set(this.bytes);
    this.bytes = larger;
  }
}

/** Reads what a `VarintWriter` wrote. */
export class VarintReader {
  constructor(readonly bytes: Uint8Array, public at = 0) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  number(): number {
    let byte = this.bytes[this.at++], value = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) value |= ((byte = this.bytes[this.at++]) & 127) << shift;
    return value >>> 0;
  }

  /** Passes over a piece, and returns where it starts. */
  skipPiece(): number {
    const length = this.number();
    return (this.at += length) - length;
  }
}
