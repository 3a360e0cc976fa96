import { extractText } from "unpdf";
import type { Document } from "../../document.ts";
import { readPlain } from "../text/read_plain.ts";

export async function readPdf(bytes: Uint8Array, _signal?: AbortSignal): Promise<Document> {
  return readPlain((await extractText(bytes.slice())).text.join("\n\n"), "pdf");
}
