import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** A failure whose message says it all. */
export class BuildError extends Error {}

export const PROJECT_FOLDER: string = fileURLToPath(new URL("../..", import.meta.url));

/** The modules that start a thread: the program, and each of its workers. */
export function entryModules(): string[] {
  return ["main.ts", ...filesUnder("lib").filter((path) => path.endsWith("_worker.ts"))];
}

/** A file, or every file in a folder, as sorted paths from `root` with forward slashes. */
export function filesUnder(path: string, root = PROJECT_FOLDER): string[] {
  if (Deno.statSync(join(root, path)).isFile) return [path];
  return [...Deno.readDirSync(join(root, path))]
    .flatMap(({ name }) => filesUnder(path === "." ? name : `${path}/${name}`, root))
    .sort();
}

/** Runs a program in the project's folder and returns its output. A failure carries what it wrote to stderr. */
export async function runTool(program: string, args: string[], options: Deno.CommandOptions = {}): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(program, { args, cwd: PROJECT_FOLDER, ...options })
    .output();
  const decoder = new TextDecoder();
  if (!success) throw new BuildError(`${program} ${args[0]} failed:\n${decoder.decode(stderr)}`);
  return decoder.decode(stdout);
}
