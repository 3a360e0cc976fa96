// Stands in for node:buffer in the offline build: Deno 1.41.0 has no `isAscii`.
export * from "node:buffer";
export { default } from "node:buffer";
export const isAscii = (bytes) => bytes.every((byte) => byte < 0x80);
