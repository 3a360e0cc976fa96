import { Failure } from "../../lib/io/failure.ts";

export type Platform = Pick<typeof Deno.build, "os" | "arch">;

const TARGETS: Record<string, Platform> = {
  "x86_64-unknown-linux-gnu": { os: "linux", arch: "x86_64" },
  "aarch64-unknown-linux-gnu": { os: "linux", arch: "aarch64" },
  "x86_64-apple-darwin": { os: "darwin", arch: "x86_64" },
  "aarch64-apple-darwin": { os: "darwin", arch: "aarch64" },
  "x86_64-pc-windows-msvc": { os: "windows", arch: "x86_64" },
  "aarch64-pc-windows-msvc": { os: "windows", arch: "aarch64" },
};

/** The platform of one of `deno compile`'s targets. */
export function platformOf(target: string): Platform {
  if (Object.hasOwn(TARGETS, target)) return TARGETS[target];
  throw new Failure("UsageError", `There is no target ${target}; choose one of ${Object.keys(TARGETS).join(", ")}.`);
}
