const PAGE_BYTES = 65_536;
/** From 32 MiB to 1 GiB. */
const PAGES = { initial: 512, maximum: 16_384 };

/**
 * WebAssembly memory of which one task can take only a share. A C program that runs out of memory aborts and never
 * frees what it held, so a task that took it all would leave none for the rest of the process.
 */
export class RationedMemory extends WebAssembly.Memory {
  #ceiling = Infinity;
  #refused = false;

  constructor() {
    super(PAGES);
  }

  override grow(pages: number): number {
    this.#refused = this.buffer.byteLength + pages * PAGE_BYTES > this.#ceiling;
    if (this.#refused) throw new RangeError("The task has had its share of memory.");
    return super.grow(pages);
  }

  /** The result of `task`, or undefined if it failed for needing more than about `bytes` of new memory. */
  within<Result>(bytes: number, task: () => Result): Result | undefined {
    // Emscripten grows by at least a twentieth, however little it needs.
    this.#ceiling = this.buffer.byteLength * 1.06 + bytes;
    this.#refused = false;
    try {
      return task();
    } catch (error) {
      if (this.#refused) return undefined;
      throw error;
    } finally {
      this.#ceiling = Infinity;
    }
  }
}
