// Brings the globals of Deno 1.41.0 up to what the program and its libraries expect.
import process from "node:process";
import { setImmediate } from "node:timers";
import "./change_time.js";

// mammoth schedules its work with the first, and PDF.js reads links with the second.
globalThis.setImmediate ??= setImmediate;
URL.parse ??= (url, base) => URL.canParse(url, base) ? new URL(url, base) : null;

// It says "deno" whatever name the program was started under, and that name tells jg from jevfetch.
Object.defineProperty(process, "argv0", {
  get() {
    try {
      return Deno.readTextFileSync("/proc/self/cmdline").split("\0")[0];
    } catch {
      return Deno.execPath();
    }
  },
});
