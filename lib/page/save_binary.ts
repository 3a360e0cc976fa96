import { contentHash } from "../io/cache.ts";
import { type HttpResponse, withoutPassword } from "../io/http.ts";
import { saveFile } from "../io/saved_files.ts";
import { parseMediaType } from "../formats/media_type.ts";
import { isPdf } from "../formats/formats.ts";

/** Saves a body under a name made from the URL as it was given and from its type, and returns the path. */
export async function saveBinary(givenUrl: string, { headers, body }: HttpResponse): Promise<string> {
  const type = parseMediaType(headers.get("content-type") ?? undefined).essence;
  const extension = isPdf(body) ? "pdf" : (await import("mime")).default.getExtension(type) ?? "bin";
  return saveFile(`${(await contentHash(withoutPassword(givenUrl), "SHA-1")).slice(0, 16)}.${extension}`, body);
}
