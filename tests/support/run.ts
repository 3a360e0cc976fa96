import { fileURLToPath } from "node:url";

export const projectFolder = fileURLToPath(new URL("../..", import.meta.url));

/** The compiled executable when JEVFETCH_TEST_EXECUTABLE names one, else the source under Deno. */
export function commandLine() {
  const executable = Deno.env.get("JEVFETCH_TEST_EXECUTABLE");
  return executable ? [executable] : [Deno.execPath(), "run", "-A", "--quiet", `${projectFolder}main.ts`];
}

const scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "jevfetch-test-" }));
addEventListener("unload", () => Deno.removeSync(scratch, { recursive: true }));

/** A new folder holding `files` (relative path to text or bytes), removed when the test file ends. */
export function folderWith(files = {}) {
  const folder = Deno.makeTempDirSync({ dir: scratch });
  for (const [name, content] of Object.entries(files)) {
    Deno.mkdirSync(`${folder}/${name}`.replace(/\/[^/]*$/, ""), { recursive: true });
    Deno.writeFileSync(`${folder}/${name}`, typeof content === "string" ? new TextEncoder().encode(content) : content);
  }
  return folder;
}

const realCache = Deno.env.get("XDG_CACHE_HOME") || `${Deno.env.get("HOME")}/.cache`;

/** The variables of a user with an empty home folder and no keys. Only downloads are shared with the real one. */
export function freshEnv(extra = {}) {
  const home = folderWith();
  return {
    PATH: Deno.env.get("PATH"),
    HOME: home,
    TMPDIR: home,
    NO_COLOR: "1",
    DENO_NO_UPDATE_CHECK: "1",
    DENO_DIR: Deno.env.get("DENO_DIR") ??
      `${Deno.build.os === "darwin" ? Deno.env.get("HOME") + "/Library/Caches" : realCache}/deno`,
    JEVFETCH_MODEL_DIR: Deno.env.get("JEVFETCH_MODEL_DIR") ?? `${realCache}/jevfetch/model`,
    ...extra,
  };
}

/** Starts the product as a user would. Pass the same `freshEnv()` to several runs for them to share a home. */
export function start(args, { env = freshEnv(), cwd = folderWith(), command = commandLine() } = {}) {
  const [program, ...before] = command;
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" };
  return new Deno.Command(program, { args: [...before, ...args], cwd, env, clearEnv: true, ...pipes }).spawn();
}

/** Runs the product to its end and returns `{ code, stdout, stderr }`. */
export async function run(args, { stdin = "", ...options } = {}) {
  const child = start(args, options);
  const fed = new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
  const { code, stdout, stderr } = await child.output();
  await fed;
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}
