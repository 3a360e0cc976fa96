import { resolve } from "node:path";
import { Failure } from "../../lib/io/failure.ts";
import { readSource } from "../../lib/tree/read_source.ts";
import { resolveRoot } from "../../lib/tree/root.ts";
import { checkNavigation, type NavigateOptions } from "./options.ts";
import { outlineFile } from "./outline_file.ts";
import type { FileOutline, FolderMap } from "./result.ts";

const CAUSES: Record<string, string> = {
  sensitive_name: "has a name that usually holds secrets",
  private_key: "holds a private key",
  protected: "is one of jevfetch's own files",
  binary: "is not text",
  too_large: "is over 16 MiB",
};

/**
 * A file's declarations with their lines; or a map of a folder, with its README, its main parts and their most used
 * declarations. A relative path starts at `root`, if that is given.
 *
 * ```ts ignore
 * console.log(renderNavigation(await outlineCode("src")));
 * ```
 */
export async function outlineCode(path: string, options: NavigateOptions = {}): Promise<FileOutline | FolderMap> {
  checkNavigation("path", path, options);
  const whole = options.root ? resolve(options.root, path) : path;
  if (!resolveRoot(whole).file) {
    const [{ withTree }, { mapFolder }] = await Promise.all([
      import("../../lib/tree/with_tree.ts"),
      import("./map_folder.ts"),
    ]);
    return await withTree(whole, options, (index, walked) => mapFolder(path, index, walked, options));
  }
  const { root, files: [file], skipped, problems } = await (await import("../../lib/tree/walk.ts")).walk(
    whole,
    options,
  );
  const { text, guessed, reason = Object.keys(skipped)[0] ?? problems[0]?.kind } = file
    ? await readSource(root, file.path, options)
    : {};
  if (text !== undefined) return outlineFile({ path, text, guessed }, options);
  throw new Failure("RefusedFile", `${JSON.stringify(path)} ${CAUSES[reason] ?? "cannot be read"}.`);
}
