// Preloaded into the product: makes its FAIL_AT-th call to the system fail, and writes the calls' names to CALL_LOG.
const [failAt, log] = [Number(Deno.env.get("FAIL_AT")), Deno.env.get("CALL_LOG")];
const { writeTextFileSync, openSync } = Deno;
let calls = 0;

function wrap(owner, name, isAsync = false) {
  const real = owner[name];
  const value = function (...args) {
    // Only the product's calls count, not those that load its modules or that one wrapped call makes of another.
    const caller = new Error().stack.split("\n").slice(2).find((line) => !line.includes("(<anonymous>)")) ?? "";
    if (!caller.includes("/lib/io/")) return real.apply(this, args);
    writeTextFileSync(log, `${name} ${typeof args[0] === "string" ? args[0] : ""}\n`, { append: true });
    if (++calls !== failAt) return real.apply(this, args);
    const error = Object.assign(new Error("No space left on device (os error 28)"), { code: "ENOSPC" });
    if (isAsync) return Promise.reject(error);
    throw error;
  };
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
}

const file = openSync(log, { create: true, write: true });
for (const name of ["readSync", "writeSync", "seekSync", "statSync"]) wrap(Object.getPrototypeOf(file), name);
file.close();
for (const name of Object.keys(Deno)) if (name.endsWith("Sync")) wrap(Deno, name);
for (const name of ["listen", "createHttpClient", "cwd"]) wrap(Deno, name);
wrap(Deno, "connect", true);
wrap(globalThis, "fetch", true);
