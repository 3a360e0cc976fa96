/** Downloads the encoder's model into the cache, since the tests themselves connect only to loopback. */
import { MODEL_FILES, modelFile } from "../lib/io/model.ts";
import { downloadProgress } from "../lib/io/progress.ts";

// tests/support/run.ts looks for the model in the default cache.
Deno.env.delete("JEVFETCH_CACHE_DIR");
for (const name of MODEL_FILES) await modelFile(name, { progress: downloadProgress() });
