import assert from "node:assert/strict";
import { encoderAssets } from "../../scripts/build/collect_assets.ts";
import { COMPILE_FLAGS } from "../../scripts/build/compile_ordinary.ts";
import { licenceNotices } from "../../scripts/build/notices.ts";
import { platformOf } from "../../scripts/build/platform.ts";
import { runTool } from "../../scripts/build/project.ts";
import { folderWith, freshEnv, projectFolder, run } from "../support/run.ts";

/** The format and processor that a native file's header declares. */
function builtFor(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  if (view.getUint32(0) === 0x7f454c46) return `linux ${{ 62: "x86_64", 183: "aarch64" }[view.getUint16(18, true)]}`;
  if (view.getUint32(0, true) === 0xfeedfacf) return `darwin ${{ 7: "x86_64", 12: "aarch64" }[view.getUint8(4)]}`;
  return `windows ${{ 0x8664: "x86_64", 0xaa64: "aarch64" }[view.getUint16(view.getUint32(60, true) + 4, true)]}`;
}

Deno.test("each target carries its own native files, and the model", async () => {
  for (
    const [target, expected] of Object.entries({
      "x86_64-unknown-linux-gnu": "linux x86_64",
      "aarch64-unknown-linux-gnu": "linux aarch64",
      "x86_64-apple-darwin": "darwin x86_64",
      "aarch64-apple-darwin": "darwin aarch64",
      "x86_64-pc-windows-msvc": "windows x86_64",
      "aarch64-pc-windows-msvc": "windows aarch64",
    })
  ) {
    const assets = await encoderAssets(platformOf(target));
    const native = [...assets].filter(([name]) => name.startsWith("packages/"));
    assert.deepEqual(native.map(([, bytes]) => builtFor(bytes)), [expected]);
    assert.ok(assets.has("model/model_quantized.onnx") && assets.has("model/tokenizer.json"));
  }
});

Deno.test("a platform without ONNX Runtime carries neither it nor the model", async () => {
  assert.equal((await encoderAssets({ os: "freebsd", arch: "x86_64" })).size, 0);
});

Deno.test("the notices give the licence of each bundled part, and not of build tools", async () => {
  const sections = (await licenceNotices()).split(/^={80}\n/m).slice(1);
  for (const part of ["Deno", "all-MiniLM-L6-v2", "onnxruntime-node", "puppeteer-core", "ws"]) {
    assert.match(sections.find((section) => section.startsWith(part)), /warrant/i, part);
  }
  for (const section of sections) assert.doesNotMatch(section.split("\n\n")[0], /undefined|\[object|^spdx/);
});

Deno.test("the ordinary build turns the code cache off", async () => {
  const cwd = folderWith({ "main.js": "" });
  // With Deno as its own base the result does not run, but it holds the same settings.
  async function cacheKey(flags) {
    const env = { DENORT_BIN: Deno.execPath() };
    await runTool(Deno.execPath(), ["compile", ...flags, "--output=out", "main.js"], { cwd, env });
    const built = Buffer.from(Deno.readFileSync(`${cwd}/out`).buffer);
    const at = built.lastIndexOf('"code_cache_key":');
    return built.toString("latin1", at, at + 50).split(/[:,]/)[1];
  }
  assert.match(await cacheKey([]), /^\d+$/);
  assert.equal(await cacheKey(COMPILE_FLAGS), "null");
});

Deno.test("a build that cannot be made says why in one line, and writes nothing", async () => {
  const command = [Deno.execPath(), "run", "-A", "--quiet", `${projectFolder}scripts/compile.ts`];
  const env = freshEnv({ JEVFETCH_OFFLINE_DENO: Deno.execPath() });
  for (
    const [args, message] of [
      [["--target", "riscv"], /^There is no target riscv; choose one of .*\n$/],
      [["--offline"], /^\S+ is not Deno 1\.41\.0; set JEVFETCH_OFFLINE_DENO .*\n$/],
      [["--offline", "--target", "x86_64-pc-windows-msvc"], /^The offline build is only for .*\n$/],
    ]
  ) {
    const output = folderWith();
    const { code, stderr } = await run([...args, "--output", output], { command, env });
    assert.equal(code, 1);
    assert.match(stderr, message);
    assert.deepEqual([...Deno.readDirSync(output)], []);
  }
});
