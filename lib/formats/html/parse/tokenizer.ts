import { Tokenizer } from "htmlparser2";

/** The tokenizer's private state. */
interface Position {
  buffer: string;
  index: number;
  offset: number;
}

/** Most of a page is scripts, values and text. The library steps through them, where `indexOf` is many times as fast. */
export class SkippingTokenizer extends Tokenizer {}

Object.assign(SkippingTokenizer.prototype, {
  fastForwardTo(this: Position, code: number): boolean {
    const found = this.buffer.indexOf(String.fromCharCode(code), this.index + 1 - this.offset);
    this.index = (found < 0 ? this.buffer.length - 1 : found) + this.offset;
    return found >= 0;
  },
});
