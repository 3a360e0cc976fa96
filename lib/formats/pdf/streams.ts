/** Looks at a PDF's streams before PDF.js does, which has no limit on their size and passes over damage in silence. */
import { Failure } from "../../io/failure.ts";
import { unfiltered } from "./filters.ts";

/** For one stream, and for the streams of one page. */
const MOST_BYTES = 64 * 1024 * 1024;
const OBJECT_OR_STREAM = /(?<!\d)(\d{1,9})\s+\d{1,5}\s+obj\b|>>\s*(?:%.*\s+)?stream\r?\n?/g;

export class Streams {
  /** The source of each object, without its stream, by its number. A later one replaces an earlier. */
  readonly #objects = new Map<number, string>();
  readonly #sizes = new Map<number, number>();
  readonly #damaged = new Set<number>();
  #encrypted = false;

  /** Throws `LimitExceeded` if a stream inflates hugely. Images and attachments are never read, and may be any size. */
  static async check(bytes: Uint8Array): Promise<Streams> {
    // One character a byte, so that places in the text are places in the file.
    const text = new TextDecoder("latin1").decode(bytes), streams = new Streams();
    streams.#encrypted = /\/Encrypt\s*(?:\d+\s+\d+\s+R|<<)/.test(text);
    const found: [number, string, Uint8Array][] = [], marks = new RegExp(OBJECT_OR_STREAM);
    let number = -1, start = 0;
    for (let mark; (mark = marks.exec(text));) {
      const source = text.slice(start, mark.index);
      streams.#objects.set(number, source);
      if (mark[1] === undefined) {
        const from = marks.lastIndex, length = Number(/\/Length\s+(\d+)\s*(?:\/|$)/.exec(source)?.[1]);
        const isAsStated = /^\s*endstream/.test(text.slice(from + length, from + length + 20));
        const end = isAsStated && length >= 0 ? from + length : text.indexOf("endstream", from);
        marks.lastIndex = end < 0 ? text.length : end;
        found.push([number, source, bytes.subarray(from, marks.lastIndex)]);
      }
      [number, start] = [Number(mark[1] ?? -1), marks.lastIndex];
    }
    streams.#objects.set(number, text.slice(start));
    for (const stream of found) await streams.#decode(...stream);
    return streams;
  }

  /** Whether the content of the page with this object number is damaged. Throws `LimitExceeded` if it is huge. */
  isDamaged(page: number): boolean {
    const contents = /\/Contents\s*(\[[^\]]*\]|\d+\s+\d+\s+R)/.exec(this.#objects.get(page) ?? "")?.[1] ?? "";
    const numbers = referencesIn(contents)
      .flatMap((number) =>
        /^\s*\[/.test(this.#objects.get(number) ?? "") ? referencesIn(this.#objects.get(number)!) : number
      );
    if (numbers.reduce((sum, number) => sum + (this.#sizes.get(number) ?? 0), 0) > MOST_BYTES) throw pastLimit();
    return !this.#encrypted && numbers.some((number) => this.#damaged.has(number) || !this.#objects.has(number));
  }

  async #decode(number: number, source: string, stored: Uint8Array): Promise<void> {
    const dictionary = source.replace(/#([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
    if (/\/Subtype\s*\/Image\b|\/EmbeddedFile\b/.test(dictionary)) return;
    const filters = (/\/F(?:ilter)?\s*(\[[^\]]*\]|\/\w+|\d+\s+\d+\s+R)/.exec(dictionary)?.[1] ?? "")
      .replace(/(\d+)\s+\d+\s+R/g, (_, target) => this.#objects.get(Number(target)) ?? "");
    let data: Uint8Array | undefined = stored;
    try {
      for (const [, name] of filters.matchAll(/\/(\w+)/g)) {
        data = data?.length ? await unfiltered(data, name, MOST_BYTES) : data;
      }
    } catch (error) {
      if (error instanceof Failure) throw pastLimit();
      return void this.#damaged.add(number);
    }
    if (!data) return;
    this.#sizes.set(number, data.length);
    if (/\/ObjStm\b/.test(dictionary)) this.#addPacked(dictionary, new TextDecoder("latin1").decode(data));
    else if (!/\/Predictor|\/EarlyChange/.test(dictionary) && !isPageContent(data)) this.#damaged.add(number);
    else this.#damaged.delete(number);
  }

  /** An object stream starts with the number and offset of each object in it. Only pages and arrays are of use. */
  #addPacked(dictionary: string, text: string): void {
    const first = Number(/\/First\s+(\d+)/.exec(dictionary)?.[1] ?? 0);
    const header = text.slice(0, Math.min(first, 1_000_000)).match(/\d+/g)?.map(Number) ?? [];
    for (let at = 0; at + 1 < header.length; at += 2) {
      const start = first + header[at + 1],
        source = text.slice(start, Math.min(first + (header[at + 3] ?? Infinity), start + 20_000));
      // A slice would keep the whole stream in memory.
      this.#objects.set(
        header[at],
        /^\s*\[[\d\sR]*\]|\/Contents\s*[[\d][\d\sR]*\]?/.exec(source)?.[0].split("").join("") ?? "",
      );
    }
  }
}

function referencesIn(source: string): number[] {
  return Array.from(source.matchAll(/(?<!\d)(\d+)\s+\d+\s+R/g), ([, number]) => Number(number));
}

/** Sound content is ASCII but for its strings, names and comments, and closes every string. */
function isPageContent(data: Uint8Array): boolean {
  let depth = 0, inName = false;
  for (let at = 0; at < data.length; at++) {
    const byte = data[at];
    if (byte === 0x28) depth++;
    else if (byte === 0x29 && --depth < 0) return false;
    else if (depth > 0) at += Number(byte === 0x5c);
    else if (byte === 0x25) { while (at < data.length && data[at] !== 10 && data[at] !== 13) at++; }
    // `ID` starts the bytes of an inline image, whose end only a decoder can find.
    else if (byte === 0x49 && data[at + 1] === 0x44 && data[at + 2] <= 0x20 && !inName) return true;
    else if (
      byte > 0x7e
        ? !inName
        : byte < 9 && (byte > 0 || data.subarray(at, at + 64).some((next) => next > 0x20) && data[at + 1] === 0)
    ) return false;
    inName = byte === 0x2f || (inName && byte > 0x20);
  }
  return depth === 0;
}

function pastLimit(): Failure {
  return new Failure("LimitExceeded", `A part of the PDF inflates past the limit of ${MOST_BYTES} bytes.`);
}
