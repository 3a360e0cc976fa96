import { join } from "node:path";
import { findBrowser, missingBrowser } from "../io/browser_find.ts";
import { readEnv } from "../io/env.ts";
import { messageOf } from "../io/failure.ts";
import { remove, writeAtomically } from "../io/files.ts";
import { cacheFolder } from "../io/folders.ts";
import { distrustOnnxLibrary, ONNX_NEEDS } from "../io/onnx_library.ts";
import { openPageClient } from "../io/page_client.ts";
import { downloadProgress } from "../io/progress.ts";
import { openBrowser } from "../page/browser/open_browser.ts";
import { loadEncoder } from "../rank/encoder.ts";
import { describeSize } from "../text/size.ts";
import { cacheContents } from "./cache_contents.ts";

/** What a check saw. It has a `fix` if it failed. */
export interface Finding {
  lines: string[];
  fix?: string;
}

/** Renders a page that is given to the browser, so no request is made. Having no browser is not a failure. */
export async function checkBrowser(signal: AbortSignal): Promise<Finding> {
  const program = findBrowser();
  const fix = "Set JEVFETCH_CHROME to the path of a working Chrome, Chromium or Edge.";
  if (!program) {
    const lines = [`Browser: none, so pages built by JavaScript cannot be read. ${missingBrowser().message}`];
    return { lines, fix: readEnv("JEVFETCH_CHROME") && fix };
  }
  const client = openPageClient({});
  const browser = openBrowser();
  try {
    const body = new TextEncoder().encode(`<link rel=icon href="data:,"><p><script>document.write(6 * 7)</script>`);
    const alreadyFetched = { status: 200, headers: new Headers({ "content-type": "text/html" }), body };
    const { html } = await browser.render("https://doctor.invalid/", { client, alreadyFetched, signal });
    return html.includes("42")
      ? { lines: [`Browser: ${program} renders pages.`] }
      : { lines: [`Browser: ${program} runs no scripts.`], fix };
  } catch (error) {
    return { lines: [`Browser: ${program} failed. ${messageOf(error)}`], fix };
  } finally {
    await browser.close();
    client.close();
  }
}

export async function checkEncoder(signal: AbortSignal): Promise<Finding> {
  distrustOnnxLibrary();
  try {
    const encoder = await loadEncoder({ signal, progress: downloadProgress() });
    await encoder.encode(encoder.tokens("test"));
    return { lines: ["Encoder: works."] };
  } catch (error) {
    const fix = ((error as Error).cause as Error | undefined)?.name === "MissingModel"
      ? "Allow one download from huggingface.co, or set JEVFETCH_MODEL_DIR to a folder that holds the model."
      : `ONNX Runtime needs ${ONNX_NEEDS.windows} on Windows, and ${ONNX_NEEDS.darwin} on a Mac. ` +
        "JEVFETCH_CACHE_DIR must allow writing and running programs. From source, allow --allow-ffi.";
    return { lines: [`Encoder: ${messageOf(error).replace(/\.$/, "")}, so ranking is by words alone.`], fix };
  }
}

export function checkCache(): Finding {
  const folder = cacheFolder();
  const fix = "Set JEVFETCH_CACHE_DIR to a folder that you can write to.";
  if (!folder) return { lines: ["Cache: there is no home folder, so nothing is kept between runs."], fix };
  try {
    const probe = join(folder, `doctor-${crypto.randomUUID()}`);
    writeAtomically(probe, "probe");
    remove(probe);
    const size = cacheContents().reduce((sum, { bytes }) => sum + bytes, 0);
    return { lines: [`Cache: ${describeSize(size)} in ${folder}.`] };
  } catch (error) {
    return { lines: [`Cache: ${folder} cannot be written (${messageOf(error)}).`], fix };
  }
}
