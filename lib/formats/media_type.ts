export interface MediaType {
  /** Such as `text/html`, in lower case; empty when none was declared. */
  essence: string;
  charset?: string;
}

const TEXT_TYPES =
  /^text\/|\+(?:xml|json|yaml)$|^application\/(?:x-)?(?:json[l5c]?|jsonlines|ndjson|xml|javascript|ecmascript|typescript|yaml|toml|csv|markdown|sh|sql|graphql)$/;
const UNKNOWN_TYPES = /^$|^(?:application|binary)\/(?:octet-stream|unknown|(?:x-|force-)?download)$/;

/** Reads a Content-Type header. Repeated headers arrive joined by commas, and the last one counts. */
export function parseMediaType(header = ""): MediaType {
  let found: MediaType = { essence: "" };
  for (const value of header.toLowerCase().split(",")) {
    const essence = /^\s*([\w.+-]+\/[\w.+-]+)\s*(?:;|$)/.exec(value)?.[1];
    if (!essence) continue;
    const charset = /;\s*charset\s*=\s*["']?([^\s"';]+)/.exec(value)?.[1];
    found = { essence, charset: charset ?? (essence === found.essence ? found.charset : undefined) };
  }
  return found;
}

/** What a media type says of its content. SVG is an image, though it is written in XML. */
export function contentKind(essence: string): "text" | "binary" | "unknown" {
  if (UNKNOWN_TYPES.test(essence)) return "unknown";
  return TEXT_TYPES.test(essence) && !essence.startsWith("image/") ? "text" : "binary";
}
