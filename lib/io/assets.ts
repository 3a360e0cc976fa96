/**
 * Data files that ship with the program. The executable carries its own copies; a checkout or a package reads them
 * where they are installed.
 *
 * To have a file embedded, name it in scripts/build/embedded_files.ts. To read from another npm package, also add
 * that package to `PACKAGE_ENTRIES`.
 *
 * @module
 */
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Failure } from "./failure.ts";
import { fileInfo, readBytes } from "./files.ts";

/** The executable's first module sets these, in every thread. */
const { jevfetchAsset: readEmbedded, jevfetchAssetInBackground: readInBackground } = globalThis as {
  jevfetchAsset?: (name: string) => Uint8Array | undefined;
  jevfetchAssetInBackground?: (name: string) => Promise<Uint8Array | undefined>;
};

/** Whether this is the compiled executable, rather than a checkout or a package. */
export const isExecutable: boolean = readEmbedded !== undefined;

// The specifiers are literal so that publishing can pin them.
const PACKAGE_ENTRIES = {
  "@dqbd/tiktoken": (): string => import.meta.resolve("@dqbd/tiktoken"),
  "onnxruntime-node": (): string => import.meta.resolve("onnxruntime-node"),
  "pdfjs-dist": (): string => import.meta.resolve("pdfjs-dist"),
};

// Never called. A package's dependencies are found from its imports, and these lend only their files.
const _lenders = (): unknown[] => [
  import("@dqbd/tiktoken"),
  import("onnxruntime-node"),
  import("pdfjs-dist"),
];

/** An npm dependency whose data files are read. */
export type PackageName = keyof typeof PACKAGE_ENTRIES;

/** A large file that the build embedded, read on another thread. Undefined outside the executable, or if absent. */
export async function embeddedAsset(name: string): Promise<Uint8Array | undefined> {
  return await readInBackground?.(name);
}

/** A data file of an npm dependency; `path` starts at the package's root. */
// deno-lint-ignore require-await
export async function packageFile(packageName: PackageName, path: string): Promise<Uint8Array> {
  if (isExecutable) return requiredAsset(`packages/${packageName}/${path}`);
  return readBytes(join(packageFolder(packageName), path));
}

/** Where a dependency is installed. The executable has no such folder. */
export function packageFolder(packageName: PackageName): string {
  let folder = dirname(fileURLToPath(PACKAGE_ENTRIES[packageName]()));
  while (!fileInfo(join(folder, "package.json"))) folder = dirname(folder);
  return folder;
}

/** One of the project's own files, such as `skills/jevfetch/SKILL.md`. */
export async function projectFile(path: string): Promise<Uint8Array> {
  if (isExecutable) return requiredAsset(`project/${path}`);
  const url = new URL(`../../${path}`, import.meta.url);
  if (url.protocol === "file:") return readBytes(fileURLToPath(url));
  // A module imported from JSR keeps its address there, beside the package's other files.
  const response = await fetch(url);
  if (!response.ok) throw new Failure("MissingAsset", `${url} answered with status ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

function requiredAsset(name: string): Uint8Array {
  const bytes = readEmbedded!(name);
  if (!bytes) throw new Failure("MissingAsset", `This executable was built without ${name}.`);
  return bytes;
}
