/**
 * Runs the program from a checkout, as `deno run -qA run.ts`. Deno would otherwise print a line for each package that
 * it fetches on first use; this says only that it is doing so.
 */
import { downloadProgress } from "./lib/io/progress.ts";

const FIRST_REPORT_MS = 2000;
const REPORT_EVERY_MS = 10_000;

const progress = downloadProgress();
let timer = setTimeout(report, FIRST_REPORT_MS);

function report(): void {
  progress(`Fetching packages (once): ${Math.round(performance.now() / 1000)} s so far`, "download");
  timer = setTimeout(report, REPORT_EVERY_MS);
}

// Computed, so that Deno starts this script before it looks at the program's imports.
const main = new URL("./main.ts", import.meta.url).href;
// Fetches all that the program may import, and runs none of it.
await import(`data:text/javascript,${encodeURIComponent(`() => import(${JSON.stringify(main)})`)}`);
clearTimeout(timer);
progress("");
await import(main);
