/**
 * What the executable may do. Paths, hosts and programs depend on the user's arguments and settings, so Deno cannot
 * bound them at compile time; lib/io/ does that, and each command gives up what it does not need.
 */
export const PERMISSION_FLAGS: string[] = [
  "--no-prompt",
  "--allow-read",
  "--allow-write",
  "--allow-net",
  "--allow-env",
  "--allow-run",
  "--allow-ffi",
  "--allow-sys=uid,cpus",
];
