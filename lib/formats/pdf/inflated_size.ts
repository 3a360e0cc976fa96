import { Failure } from "../../io/failure.ts";
import { inflate, isZlib } from "../../io/inflate.ts";

const MOST_STREAM_BYTES = 64 * 1024 * 1024;
/** Deflate shrinks nothing by more. */
const BEST_RATIO = 1032;

/** Refuses a PDF with a stream that inflates hugely, since PDF.js has no limit. Images and attachments are never read. */
export async function checkInflatedSize(bytes: Uint8Array): Promise<void> {
  // One character a byte, so that places in the text are places in the file.
  const text = new TextDecoder("latin1").decode(bytes);
  const streams = />>\s*stream\r?\n?/g;
  for (let found, end = 0; (found = streams.exec(text));) {
    const before = text.slice(Math.max(end, found.index - 2000), found.index);
    const dictionary = before.slice(before.lastIndexOf(" obj") + 1), start = streams.lastIndex;
    end = text.indexOf("endstream", start);
    streams.lastIndex = end = end < 0 ? text.length : end;
    const layers = dictionary.match(/\/Fl(?:ateDecode)?\b/g)?.length ?? 0;
    if (/\/Subtype\s*\/Image\b|\/EmbeddedFile\b/.test(dictionary)) continue;
    await checkStream(bytes.subarray(start, end), layers);
  }
}

async function checkStream(stream: Uint8Array, layers: number): Promise<void> {
  if (layers === 0 || !isZlib(stream) || stream.length * BEST_RATIO ** layers <= MOST_STREAM_BYTES) return;
  // A line end may stand between the data and `endstream`, and the decoder takes no byte too many.
  for (let extra = 0; extra <= (layers > 1 ? 2 : 0); extra++) {
    const inner = await inflate(stream.subarray(0, stream.length - extra), "deflate", MOST_STREAM_BYTES).catch(
      (error) => {
        // Damage is for PDF.js to judge, which reads past much of it.
        if (!(error instanceof Failure)) return undefined;
        throw new Failure("LimitExceeded", `A part of the PDF inflates past the limit of ${MOST_STREAM_BYTES} bytes.`);
      },
    );
    if (inner) return await checkStream(inner, layers - 1);
  }
}
