import { getDocument, PasswordException, PDFWorker, VerbosityLevel } from "unpdf/pdfjs";
import { packageFile } from "../../io/assets.ts";
import { Failure, messageOf } from "../../io/failure.ts";

export type Pdf = Awaited<ReturnType<typeof getDocument>["promise"]>;
export type PdfPage = Awaited<ReturnType<Pdf["getPage"]>>;

/** A stretch of a page's drawing operators, with their arguments. */
export interface Operators {
  fnArray: number[];
  // deno-lint-ignore no-explicit-any
  argsArray: any[];
}

interface Message {
  action?: string;
  data?: unknown;
  chunk?: Operators;
}

// PDF.js fetches pages ahead and never looks at some of the results, so one damaged page would end the process.
// Only its own kinds of error are let go; the page is reported as damaged when its turn comes.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Object.getPrototypeOf(PasswordException)) event.preventDefault();
});

/** Gives PDF.js the character maps that CJK fonts name instead of carrying. Text needs none of its other files. */
class CharacterMaps {
  async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
    if (kind !== "cMapUrl" || !/^[\w-]+\.bcmap$/.test(filename)) throw new Error(`${filename} is not available.`);
    return new Uint8Array(await packageFile("pdfjs-dist", `cmaps/${filename}`));
  }
}

/**
 * Joins the two halves of PDF.js in this thread. Its own port would copy every operator, and its API would hold all
 * of a page's at once, so they are handed to `onOperators` as they come.
 */
export class OperatorPort {
  onOperators: (operators: Operators) => void = () => {};
  readonly #listeners: ((event: { data: Message }) => void)[] = [];

  addEventListener(_: string, listener: (event: { data: Message }) => void): void {
    this.#listeners.push(listener);
  }

  postMessage(message: Message, transfer?: Transferable[]): void {
    if (message.chunk?.fnArray) {
      // The sender empties its arrays for the next stretch.
      this.onOperators({ fnArray: message.chunk.fnArray.slice(), argsArray: message.chunk.argsArray.slice() });
      message = { ...message, chunk: Object.assign({}, message.chunk, { fnArray: [], argsArray: [], length: 0 }) };
      transfer = [];
    }
    // With no screen to load a font into, PDF.js would ask for the outline of every glyph.
    if (message.action === "FontFallback") message = { ...message, data: { id: "" } };
    const data = structuredClone(message, { transfer: transfer ?? [] });
    queueMicrotask(() => this.#listeners.forEach((listener) => listener({ data })));
  }
}

/** Opens a PDF for as long as `use` runs. Throws `UnsupportedContent` for a locked or damaged file. */
export async function withPdf<Result>(
  bytes: Uint8Array,
  use: (pdf: Pdf, port: OperatorPort) => Promise<Result>,
): Promise<Result> {
  const port = new OperatorPort();
  Reflect.get(globalThis, "pdfjsWorker").WorkerMessageHandler.initializeFromPort(port);
  const task = getDocument({
    // PDF.js takes over the buffer that it is given.
    data: new Uint8Array(bytes),
    worker: PDFWorker.create({ port: port as never, verbosity: VerbosityLevel.ERRORS }),
    verbosity: VerbosityLevel.ERRORS,
    BinaryDataFactory: CharacterMaps,
    useWorkerFetch: false,
    useSystemFonts: true,
    useWasm: false,
    disableFontFace: false,
    // No image is decoded.
    maxImageSize: 0,
  });
  try {
    const pdf = await task.promise.catch((cause: unknown) => {
      if (cause instanceof PasswordException) throw unreadablePdf("is locked with a password", cause);
      throw unreadablePdf(`is damaged (${messageOf(cause).replace(/\.$/, "")})`, cause);
    });
    return await use(pdf, port);
  } finally {
    await task.destroy();
  }
}

/** The failure for a PDF that gives no text; `reason` completes a sentence. */
export function unreadablePdf(reason: string, cause?: unknown): Failure {
  return new Failure("UnsupportedContent", `application/pdf ${reason}, so its text cannot be read.`, { cause });
}
