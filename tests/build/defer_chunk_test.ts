import assert from "node:assert/strict";
import { deferChunk } from "../../scripts/build/defer_chunk.ts";
import { folderWith } from "../support/run.ts";

Deno.test("a deferred chunk has the same imports, exports and address as the module it stands for", async () => {
  const { stub, body } = deferChunk(
    `import{count as c,bump as b}from"./counter.js";var n=()=>(b(),c),u=import.meta.url,s="export{x};import.meta";
     function f(n){return n++,import("./counter.js")}export default 7;export{n as next,u as url,s as text,f as load};`,
    "chunks/a.js",
  );
  const folder = folderWith({ "a.js": stub, "counter.js": "export let count=0;export const bump=()=>count++;" });
  globalThis.jevfetchAsset = (name) => name === "chunks/a.js" && new TextEncoder().encode(body);
  const chunk = await import(`file://${folder}/a.js`).finally(() => delete globalThis.jevfetchAsset);
  assert.deepEqual([chunk.next(), chunk.next(), (await chunk.load(0)).count, chunk.default], [1, 2, 2, 7]);
  assert.deepEqual([chunk.url, chunk.text], [`file://${folder}/a.js`, "export{x};import.meta"]);
  assert.doesNotMatch(stub, /function f/);
});

Deno.test("a chunk that awaits at the top level, or changes an export later, stays a module", () => {
  assert.equal(deferChunk("var a=await 1;export{a};", "a"), undefined);
  assert.equal(deferChunk("var a,b=()=>{a=1};export{a,b};", "a"), undefined);
  assert.equal(deferChunk("var a=0;function b(){a++}export{a,b};", "a"), undefined);
});
