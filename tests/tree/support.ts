import { rankCode } from "../../grep/rank/rank_code.ts";
import { walk } from "../../lib/tree/walk.ts";
import { folderWith } from "../support/run.ts";

/** A test in this process with an empty home folder and cache. `body` is given the home folder. */
export function inFreshHome(body) {
  return async () => {
    const home = folderWith();
    const variables = {
      HOME: home,
      XDG_CONFIG_HOME: `${home}/.config`,
      JEVFETCH_CACHE_DIR: `${home}/cache`,
      GIT_CONFIG_NOSYSTEM: "1",
    };
    const before = Object.keys(variables).map((name) => [name, Deno.env.get(name)]);
    for (const [name, value] of Object.entries(variables)) Deno.env.set(name, value);
    try {
      await body(home);
    } finally {
      for (const [name, value] of before) value === undefined ? Deno.env.delete(name) : Deno.env.set(name, value);
    }
  };
}

export async function listed(root, policy) {
  return (await walk(root, policy)).files.map(({ path }) => path);
}

export async function found(question, root, options) {
  return (await rankCode(question, root, { tests: 0, ...options })).files.map(({ path }) => path);
}

export function git(cwd, ...args) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  const { success, stdout, stderr } = new Deno.Command("git", { cwd, args: [...identity, ...args] }).outputSync();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

/** Runs `body` as if a minute had passed, so that no file counts as freshly written. */
export async function aMinuteLater(body) {
  const now = Date.now;
  Date.now = () => now() + 60_000;
  try {
    return await body();
  } finally {
    Date.now = now;
  }
}

/** The files under `root` that `body` reads, relative to it. */
export async function filesRead(root, body) {
  const read = Deno.readFileSync, paths = [];
  Deno.readFileSync = (path) => {
    if (path.startsWith(`${root}/`)) paths.push(path.slice(root.length + 1));
    return read(path);
  };
  try {
    await body();
  } finally {
    Deno.readFileSync = read;
  }
  return paths;
}
