/** A variable's value; undefined when it is unset, blank, or one that the program may not read. */
export function readEnv(name: string): string | undefined {
  if (Deno.permissions.querySync({ name: "env", variable: name }).state !== "granted") return undefined;
  return Deno.env.get(name)?.trim() || undefined;
}

export const isWindows: boolean = Deno.build.os === "windows";
