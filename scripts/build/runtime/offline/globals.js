// Brings the globals of Deno 1.41.0 up to what the program and its libraries expect.
import process from "node:process";
import "./change_time.js";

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
