/** Writes whole numbers below 2^31 in one to five bytes each, seven bits at a time. */
export class VarintWriter {
  bytes: Uint8Array = new Uint8Array(1024);
  length = 0;

  number(value: number): void {
    if (this.length + 5 > this.bytes.length) this.#grow(5);
    for (; value > 127; value >>>= 7) this.bytes[this.length++] = value & 127 | 128;
    this.bytes[this.length++] = value;
  }

  text(value: string): void {
    this.number(value.length);
    for (let at = 0; at < value.length; at++) this.number(value.charCodeAt(at));
  }

  /** Moves all that `other` holds to the end, after its length. */
  take(other: VarintWriter): void {
    const { bytes, length } = other;
    this.number(length);
    if (this.length + length > this.bytes.length) this.#grow(length);
    // Most pieces are a few bytes, for which making a view costs more than the copy.
    if (length > 64) this.bytes.set(bytes.subarray(0, length), this.length);
    else for (let at = 0; at < length; at++) this.bytes[this.length + at] = bytes[at];
    this.length += length;
    other.length = 0;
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

  text(): string {
    let text = "";
    for (let left = this.number(); left > 0 && !this.done; left--) text += String.fromCharCode(this.number());
    return text;
  }

  /** Passes over a piece that `take` wrote, and returns where it starts. */
  skipPiece(): number {
    const length = this.number();
    return (this.at += length) - length;
  }
}
