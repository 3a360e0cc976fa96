// Stands in for node:util in the offline build: Deno 1.41.0's `parseArgs` gives no tokens.
export * from "node:util";
export { default } from "node:util";
export { parseArgs } from "@pkgjs/parseargs";
