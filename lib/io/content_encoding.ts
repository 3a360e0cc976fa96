import { Failure } from "./failure.ts";
import { inflate, isGzip, isZlib } from "./inflate.ts";

/**
 * Undoes the encodings that the runtime leaves in place, which servers send though they were not asked for. A name that
 * is no compression, such as `utf-8` or `none`, is ignored, as in browsers.
 */
export async function decodeContent(body: Uint8Array, headers: Headers, maxBytes: number): Promise<Uint8Array> {
  const names = headers.get("content-encoding")?.toLowerCase().split(/\s*,\s*/) ?? [];
  for (const name of body.length > 0 ? names.reverse() : []) {
    if (name === "deflate") body = await inflate(body, isZlib(body) ? "deflate" : "deflate-raw", maxBytes);
    else if (name.endsWith("gzip") && isGzip(body)) body = await inflate(body, "gzip", maxBytes);
    else if (name === "zstd") body = await (await import("./zstd.ts")).decodeZstd(body, maxBytes);
    else if (/^(?:(?:x-)?compress|dc[bz])$/.test(name)) {
      throw new Failure(
        "DecodingError",
        `The server compressed its reply with ${name}, which was not asked for and cannot be read.`,
      );
    }
  }
  return body;
}
