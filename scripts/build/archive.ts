/** Files to embed, by the name that `embeddedAsset` takes. */
export type Assets = Map<string, Uint8Array>;

/** Appends assets to a file, for runtime/prelude.js to read: the index's length, the index as JSON, then the bytes. */
export function appendArchive(path: string, assets: Assets): void {
  let end = 0;
  const entries = [...assets].map(([name, { length }]) => [name, { offset: (end += length) - length, length }]);
  const index = new TextEncoder().encode(JSON.stringify(entries));
  const header = new Uint8Array(4);
  new DataView(header.buffer).setUint32(0, index.length);
  for (const part of [header, index, ...assets.values()]) Deno.writeFileSync(path, part, { append: true });
}
