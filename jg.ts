/**
 * The `jg` command, for `deno install` and packages. The executable tells its two commands apart by its file's name.
 *
 * @module
 */
import { nameProgram } from "./lib/io/process.ts";

nameProgram("jg");
await import("./main.ts");
