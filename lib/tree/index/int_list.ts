/** A growing list of 32-bit numbers, without the cost of a plain array. */
export class IntList {
  values: Int32Array = new Int32Array(1024);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) this.#grow();
    this.values[this.length++] = value;
  }

  pushPair(first: number, second: number): void {
    if (this.length + 2 > this.values.length) this.#grow();
    const { values, length } = this;
    values[length] = first;
    values[length + 1] = second;
    this.length = length + 2;
  }

  #grow(): void {
    const larger = new Int32Array(this.values.length * 2);
    larger.set(this.values);
    this.values = larger;
  }
}
