import { gzipSync } from "node:zlib";
import type { Assets } from "./archive.ts";

/** What most runs of some command read, and so is stored as it is. The rest is unpacked when it is read. */
const OFTEN_READ = [
  /^model\//,
  /^pyodide\//,
  /^packages\/(@dqbd\/tiktoken|onnxruntime-node|pyodide|web-tree-sitter)\//,
  /\/tree-sitter-(go|java|javascript|python|rust|tsx|typescript)\.wasm$/,
];
/** Smaller files save too little. */
const LEAST_BYTES = 20_000;

/** The assets, with the rarely read ones gzipped under their name plus `.gz`, where lib/io/assets.ts looks for them. */
export function compressAssets(assets: Assets): Assets {
  return new Map(
    [...assets].map(([name, bytes]) =>
      bytes.length < LEAST_BYTES || OFTEN_READ.some((pattern) => pattern.test(name))
        ? [name, bytes]
        : [`${name}.gz`, gzipSync(bytes, { level: 9 })]
    ),
  );
}
