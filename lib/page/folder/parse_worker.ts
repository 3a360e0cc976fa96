import { serveThread } from "../../io/thread.ts";
import { loadLocal, type LocalOptions } from "../load_local.ts";

/** Documents to put in the cache of parsed pages, for as long as the thread is left to run. */
export interface ParseRequest {
  names: string[];
  options: Pick<LocalOptions, "folders" | "maxBytes">;
}

serveThread(async ({ names, options }: ParseRequest) => {
  // A document that fails is reported when a question needs it.
  for (const name of names) await loadLocal(name, options).then(({ parsed }) => parsed.keep(), () => {});
});
