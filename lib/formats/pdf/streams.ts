/** Looks at a PDF's streams before PDF.js does, which has no limit on their size and passes over damage in silence. */
import { Failure } from "../../io/failure.ts";
import { type ContentSurvey, surveyContent } from "./content.ts";
import { unfiltered } from "./filters.ts";

/** For one stream, and for the streams of one page. */
const MOST_BYTES = 64 * 1024 * 1024;
const OBJECT_OR_STREAM = /(?<!\d)(\d{1,9})\s+\d{1,5}\s+obj\b|>>\s*(?:%.*\s+)?stream\r?\n?/g;

export class Streams {
  /** The source of each object, without its stream, by its number. A later one replaces an earlier. */
  readonly #objects = new Map<number, string>();
  /** What each stream would hold if it were a page's content, with its size. */
  readonly #surveys = new Map<number, ContentSurvey & { size: number }>();
  /** The largest of the drawings that any page may include. */
  readonly #forms = { tokens: 0, textBytes: 0 };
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

  /** What the page with this object number holds. Throws `LimitExceeded` if it is huge. */
  survey(page: number): ContentSurvey {
    const contents = /\/Contents\s*(\[[^\]]*\]|\d+\s+\d+\s+R)/.exec(this.#objects.get(page) ?? "")?.[1] ?? "";
    const numbers = referencesIn(contents)
      .flatMap((number) =>
        /^\s*\[/.test(this.#objects.get(number) ?? "") ? referencesIn(this.#objects.get(number)!) : number
      );
    const total = { ...this.#forms, size: 0, damaged: false };
    for (const number of this.#encrypted ? [] : numbers) {
      const survey = this.#surveys.get(number);
      for (const key of ["size", "tokens", "textBytes"] as const) total[key] += survey?.[key] ?? 0;
      total.damaged ||= survey?.damaged ?? !this.#objects.has(number);
    }
    if (total.size > MOST_BYTES) throw pastLimit();
    return total;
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
      return void this.#surveys.set(number, { damaged: true, size: 0, tokens: 0, textBytes: 0 });
    }
    if (data && /\/ObjStm\b/.test(dictionary)) {
      return this.#addPacked(dictionary, new TextDecoder("latin1").decode(data));
    }
    if (!data || /\/Predictor|\/EarlyChange/.test(dictionary)) return;
    const survey = surveyContent(data);
    this.#surveys.set(number, { ...survey, size: data.length });
    for (const key of /\/Subtype\s*\/Form\b/.test(dictionary) ? ["tokens", "textBytes"] as const : []) {
      this.#forms[key] = Math.max(this.#forms[key], survey[key]);
    }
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

function pastLimit(): Failure {
  return new Failure("LimitExceeded", `A part of the PDF inflates past the limit of ${MOST_BYTES} bytes.`);
}
