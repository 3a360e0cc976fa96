import { join } from "node:path";
import { embeddedAsset } from "./assets.ts";
import { contentHash } from "./cache.ts";
import { readEnv } from "./env.ts";
import { Failure, messageOf } from "./failure.ts";
import { readIfPresent, writeAtomically } from "./files.ts";
import { cacheFolder } from "./folders.ts";
import { callEndpoint, redirectTarget, withoutPassword } from "./http.ts";
import type { Progress } from "./progress.ts";

const MODEL = "Xenova/all-MiniLM-L6-v2";
const REVISION = "751bff37182d3f1213fa05d7196b954e230abad9";
const FILES = {
  "model_quantized.onnx": {
    path: "onnx/model_quantized.onnx",
    hash: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
  },
  "tokenizer.json": {
    path: "tokenizer.json",
    hash: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
  },
};
/** A download that sends nothing for this long has stalled. */
const STALL_MS = 20_000;
const MAX_REDIRECTS = 10;

export type ModelFile = keyof typeof FILES;
export const MODEL_FILES = Object.keys(FILES) as ModelFile[];

export interface DownloadOptions {
  signal?: AbortSignal;
  progress?: Progress;
}

/**
 * One of the encoder's files: from the executable, else JEVFETCH_MODEL_DIR, else the cache, where it is downloaded
 * once. Outside the executable it is checked by hash on every read.
 */
export async function modelFile(name: ModelFile, options: DownloadOptions = {}): Promise<Uint8Array> {
  const embedded = await embeddedAsset(`model/${name}`);
  if (embedded) return embedded;
  const { path, hash } = FILES[name];
  const chosen = readEnv("JEVFETCH_MODEL_DIR");
  if (chosen) {
    const bytes = readIfPresent(join(chosen, name)) ?? readIfPresent(join(chosen, path));
    if (bytes && await contentHash(bytes) === hash) return bytes;
    throw new Failure("MissingModel", `JEVFETCH_MODEL_DIR does not hold ${name} of ${MODEL}`);
  }
  const cache = cacheFolder();
  const stored = cache && readIfPresent(join(cache, "model", name));
  if (stored && await contentHash(stored) === hash) return stored;
  const bytes = await download(name, options);
  if (await contentHash(bytes) !== hash) {
    throw new Failure("MissingModel", `the download of ${name} has the wrong hash`);
  }
  try {
    if (cache) writeAtomically(join(cache, "model", name), bytes);
  } catch {
    // An unwritable cache only means another download next time.
  }
  return bytes;
}

async function download(name: ModelFile, { signal, progress }: DownloadOptions): Promise<Uint8Array> {
  const hub = (readEnv("HF_ENDPOINT") ?? "https://huggingface.co").replace(/\/$/, "");
  const stalled = new AbortController();
  const watch = (): ReturnType<typeof setTimeout> => setTimeout(() => stalled.abort(new Error("it stalled")), STALL_MS);
  let [timer, size] = [watch(), 0];
  function onBytes(count: number): void {
    clearTimeout(timer);
    timer = watch();
    // Every 4 MB, which is few enough lines for a log.
    if (count >> 22 > size >> 22) progress?.(`Downloading the encoder's ${name}: ${count >> 20} MB`, "download");
    size = count;
  }
  try {
    progress?.(`Downloading the encoder's ${name} (once)`, "download");
    let url: string | undefined = `${hub}/${MODEL}/resolve/${REVISION}/${FILES[name].path}`;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const response = await callEndpoint({
        url,
        signal: AbortSignal.any([stalled.signal, ...signal ? [signal] : []]),
        timeoutMs: Infinity,
        onBytes,
      });
      if (response.status === 200) return response.body;
      url = redirectTarget(response);
      if (!url) throw new Error(`status ${response.status}`);
    }
    throw new Error("too many redirects");
  } catch (error) {
    signal?.throwIfAborted();
    throw new Failure("MissingModel", `could not download ${name} from ${withoutPassword(hub)}: ${messageOf(error)}`);
  } finally {
    clearTimeout(timer);
    progress?.("");
  }
}
