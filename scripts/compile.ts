/** Builds the executables. See docs/building.md. */
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { isWindows } from "../lib/io/env.ts";
import { Failure } from "../lib/io/failure.ts";
import { remove } from "../lib/io/files.ts";
import { collectAssets, NOTICES } from "./build/collect_assets.ts";
import { compileOffline, findOfflineDeno } from "./build/compile_offline.ts";
import { compileOrdinary } from "./build/compile_ordinary.ts";
import { platformOf } from "./build/platform.ts";
import { BuildError, PROJECT_FOLDER } from "./build/project.ts";

async function compile(): Promise<void> {
  const { offline, target, output } = parseArgs({
    options: {
      offline: { type: "boolean", default: false },
      target: { type: "string", default: Deno.build.target },
      output: { type: "string", default: join(PROJECT_FOLDER, "dist") },
    },
  }).values;
  const platform = platformOf(target);
  if (offline && (target !== Deno.build.target || platform.os === "windows")) {
    throw new Failure("UsageError", "The offline build is only for the Linux or macOS machine that runs it.");
  }
  const offlineDeno = offline ? await findOfflineDeno() : undefined;
  const assets = await collectAssets(platform);

  // Everything is made beside its final place and then renamed, so a failed build leaves the last one whole.
  const folder = resolve(Deno.env.get("INIT_CWD") ?? ".", output);
  Deno.mkdirSync(folder, { recursive: true });
  const drafts = Deno.makeTempDirSync({ dir: folder, prefix: ".building-" });
  const scratch = Deno.makeTempDirSync({ prefix: "jevfetch-build-" });
  try {
    const [jevfetch, jg] = ["jevfetch", "jg"].map((name) => platform.os === "windows" ? `${name}.exe` : name);
    if (offlineDeno) await compileOffline(join(drafts, jevfetch), scratch, assets, offlineDeno);
    else await compileOrdinary(join(drafts, jevfetch), scratch, assets, target);
    // Deno leaves it writable by everyone.
    if (!isWindows) Deno.chmodSync(join(drafts, jevfetch), 0o755);
    Deno.linkSync(join(drafts, jevfetch), join(drafts, jg));
    Deno.writeFileSync(join(drafts, NOTICES), assets.get(NOTICES)!);
    for (const name of [jevfetch, jg, NOTICES]) {
      Deno.renameSync(join(drafts, name), join(folder, name));
      console.log(join(folder, name));
    }
  } finally {
    [drafts, scratch].forEach(remove);
  }
}

try {
  await compile();
} catch (error) {
  if (!(error instanceof Failure || error instanceof BuildError)) throw error;
  console.error(error.message);
  Deno.exit(1);
}
