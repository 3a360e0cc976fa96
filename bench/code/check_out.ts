import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** Work trees in a scratch folder, one for each repository, moved from commit to commit as a branch switch would. */
export class Checkouts {
  /** For each repository, the blob that each path holds now. */
  #held = new Map<string, Map<string, string>>();

  constructor(readonly repositories: string, readonly scratch: string) {}

  /** The folder that now holds `repo` at `commit`. A blob that the clone lacks is left out. */
  async at(repo: string, commit: string): Promise<string> {
    const folder = join(this.scratch, repo.replace("/", "+"));
    const listing = new TextDecoder().decode(await this.#git(repo, ["ls-tree", "-rz", commit]));
    const wanted = new Map(
      [...listing.matchAll(/(?<=^|\0)100\d+ blob (\w+)\t([^\0]+)/g)].map(([, blob, path]) => [path, blob]),
    );
    const held = this.#held.get(repo) ?? new Map<string, string>();
    for (const [path, blob] of held) {
      if (wanted.get(path) !== blob && existsSync(join(folder, path))) Deno.removeSync(join(folder, path));
    }
    const changed = [...wanted].filter(([path, blob]) => held.get(path) !== blob);
    const blobs = await this.#git(repo, ["cat-file", "--batch"], changed.map(([, blob]) => `${blob}\n`).join(""));
    let at = 0;
    for (const [path] of changed) {
      const start = blobs.indexOf(10, at) + 1;
      const size = new TextDecoder().decode(blobs.subarray(at, start)).split(" ")[2];
      at = size ? start + Number(size) + 1 : start;
      if (!size) continue;
      const file = join(folder, path);
      Deno.mkdirSync(dirname(file), { recursive: true });
      if (existsSync(file)) Deno.removeSync(file, { recursive: true });
      Deno.writeFileSync(file, blobs.subarray(start, at - 1));
    }
    this.#held.set(repo, wanted);
    // What git tracks decides what is searched, so the folder gets the commit's index.
    await git(["init", "-q", folder]);
    Deno.writeTextFileSync(join(folder, ".git/objects/info/alternates"), resolve(this.#cloneOf(repo), "objects"));
    await git(["-C", folder, "read-tree", commit]);
    return folder;
  }

  /** When a commit was made, in seconds. */
  async timeOf(repo: string, commit: string): Promise<number> {
    return Number(new TextDecoder().decode(await this.#git(repo, ["log", "-1", "--format=%ct", commit])));
  }

  #git(repo: string, args: string[], input = ""): Promise<Uint8Array> {
    return git(["--git-dir", this.#cloneOf(repo), ...args], input);
  }

  #cloneOf(repo: string): string {
    const gitFolder = [repo.replace("/", "+"), repo.replace("/", "__"), repo, repo.split("/")[1]]
      .flatMap((name) =>
        ["/.git", "", ".git", "/repo", "/repo/.git"].map((tail) => join(this.repositories, name + tail))
      )
      .find((folder) => existsSync(join(folder, "objects")));
    if (!gitFolder) throw new Error(`There is no clone of ${repo} in ${this.repositories}.`);
    return gitFolder;
  }
}

async function git(args: string[], input = ""): Promise<Uint8Array> {
  const child = new Deno.Command("git", {
    args,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const [output] = await Promise.all([child.output(), new Blob([input]).stream().pipeTo(child.stdin)]);
  if (!output.success) {
    throw new Error(`git ${args.join(" ")} failed: ${new TextDecoder().decode(output.stderr)}`);
  }
  return output.stdout;
}
