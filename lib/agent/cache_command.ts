import type { Command } from "../cli/command.ts";
import { DRAFT_ENDING, remove } from "../io/files.ts";
import { cacheFolder } from "../io/folders.ts";
import { distrustOnnxLibrary } from "../io/onnx_library.ts";
import { giveUp } from "../io/scope.ts";
import { describeSize } from "../text/size.ts";
import { cacheContents } from "./cache_contents.ts";
import { type Program, say, setupCommand } from "./setup_command.ts";

/** `cache`: shows sizes, or clears. */
export function createCommand({ program }: { program: Program }): Command {
  return setupCommand({
    name: `${program} cache`,
    about: "Shows what the cache holds. `clear` empties it and removes saved downloads, but keeps the encoder's\n" +
      "model and native libraries. JEVFETCH_CACHE_DIR moves the cache. Other programs' files are left alone.",
    flags: {},
    action: "clear",
    run(_flags, { acts }) {
      giveUp("net", "run", "ffi");
      const parts = cacheContents();
      if (acts) {
        for (const { files, isKept } of parts) {
          (isKept ? files.filter((file) => DRAFT_ENDING.test(file)) : files).forEach(remove);
        }
        distrustOnnxLibrary();
        return say("Cache cleared.");
      }
      const folder = cacheFolder();
      if (!folder) return say("Nothing is cached, as there is no home folder. Set JEVFETCH_CACHE_DIR.");
      const row = (name: string, bytes: number, about = ""): string =>
        `${name.padEnd(16)}${describeSize(bytes).padStart(10)}  ${about}`.trimEnd();
      say(
        `Cache: ${folder}`,
        ...parts.map(({ name, bytes, about, isKept }) => row(name, bytes, about + (isKept ? " (kept by clear)" : ""))),
        row("total", parts.reduce((sum, { bytes }) => sum + bytes, 0)),
      );
    },
  });
}
