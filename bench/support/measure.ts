import { fileURLToPath } from "node:url";

export const EXECUTABLE: string = fileURLToPath(new URL("../../dist/jevfetch", import.meta.url));

export interface Measured {
  stdout: string;
  code: number;
  seconds: number;
  /** Peak resident memory. */
  megabytes: number;
}

const scratch = Deno.makeTempDirSync({ prefix: "jevfetch-bench-" });
addEventListener("unload", () => Deno.removeSync(scratch, { recursive: true }));

/** A new folder that is removed when the benchmark ends. */
export function scratchFolder(): string {
  return Deno.makeTempDirSync({ dir: scratch });
}

/** Runs a whole process under GNU time, with no variables but PATH and `env`. */
export async function measure(command: string[], env: Record<string, string>, cwd?: string): Promise<Measured> {
  const started = performance.now();
  const { stdout, stderr, code } = await new Deno.Command("/usr/bin/time", {
    args: ["-f", "%M", ...command],
    env: { PATH: Deno.env.get("PATH") ?? "", ...env },
    clearEnv: true,
    cwd,
  }).output();
  const seconds = (performance.now() - started) / 1000;
  const decoder = new TextDecoder();
  const errors = decoder.decode(stderr).trim().split("\n");
  if (code !== 0) {
    console.error(
      `${command.join(" ").slice(0, 200)} ended with ${code}: ${errors.slice(0, -1).join(" ").slice(-300)}`,
    );
  }
  return { stdout: decoder.decode(stdout), code, seconds, megabytes: Number(errors.at(-1)) / 1024 };
}

/** Runs `work` with the variables of a user whose home folder, and so cache, is empty. */
export async function withEmptyHome<T>(work: (env: Record<string, string>) => Promise<T>): Promise<T> {
  const home = scratchFolder();
  try {
    return await work({ HOME: home, TMPDIR: home });
  } finally {
    Deno.removeSync(home, { recursive: true });
  }
}
