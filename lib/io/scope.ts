/** Gives up permissions for the rest of the process, so that a command holds only what it needs. */
export function giveUp(...permissions: ("net" | "run" | "ffi")[]): void {
  for (const name of permissions) Deno.permissions.revokeSync({ name });
}
