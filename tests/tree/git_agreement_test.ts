import assert from "node:assert/strict";
import { trackedPaths } from "../../lib/tree/tracked_paths.ts";
import { walk } from "../../lib/tree/walk.ts";
import { onPath, testNeeding } from "../support/needs.ts";
import { seeded } from "../support/random.ts";
import { folderWith } from "../support/run.ts";
import { git, inFreshHome, listed } from "./support.ts";

const test = (name, body) => testNeeding("git", onPath("git"), name, inFreshHome(body));
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));

function repository(files, ...initFlags) {
  const root = folderWith(files);
  git(root, "init", "-q", ...initFlags);
  return root;
}

/** Checks the walk against git, and returns the files. */
async function agreed(root, note) {
  const gits = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0").filter(Boolean);
  assert.deepEqual(await listed(root, { hidden: true }), gits.sort(), note);
  return gits.filter((path) => !path.includes(".gitignore"));
}

test("random trees, rules and tracked files give what git lists", async () => {
  const names = ["a", "b", "A", "a b", "x.log", "y.c", "[z]", "éé", "#h", "!n", "..."];
  const pieces = [
    "a",
    "b",
    "A",
    "*",
    "**",
    "*.log",
    "?.c",
    "[ab]",
    "\\[z\\]",
    "a b",
    "éé",
    "\\#h",
    "\\!n",
    "a*",
    "a*b",
    "*.[a-z]",
    "x.lo?",
    "?",
    "[!a]",
    "...",
  ];
  for (let seed = 0; seed < 100; seed++) {
    const { pick, some, below } = seeded(seed * 7919);
    const paths = some(40, () => some(4, () => pick(names)).join("/"));
    const files = [...new Set(paths)].filter((path) => !paths.some((other) => other.startsWith(`${path}/`)));
    const rule = () =>
      pick(["", "", "!"]) + pick(["", "", "/"]) + some(2, () => pick(pieces)).join("/") + pick(["", "", "/", " "]);
    const rules = some(
      5,
      () => [pick(files).replace(below(3) ? /[^/]*$/ : /.*/, ".gitignore"), some(5, rule).join(pick(["\n", "\r\n"]))],
    );
    const root = repository({ ...empty(...files), ...Object.fromEntries(rules) });
    Deno.writeTextFileSync(`${root}/.git/info/exclude`, rule());
    git(root, "--literal-pathspecs", "add", "-f", ...some(4, () => pick(files)));
    await agreed(root, `seed ${seed}`);
  }
});

test("a deeper rule brings back a folder and all that is in it", async () => {
  const root = repository({ ".gitignore": "gen/\n", "a/.gitignore": "!gen/\n", ...empty("gen/x", "a/gen/deep/y") });
  assert.deepEqual(await agreed(root), ["a/gen/deep/y"]);
});

test("rules above the root apply", async () => {
  const root = repository({
    ".gitignore": "*.log\n/a/b/top\n",
    "a/.gitignore": "b/mid\n",
    ...empty("a/b/top", "a/b/mid", "a/b/x.log", "a/b/kept", "a/b/in.log"),
  });
  git(root, "add", "-f", "a/b/in.log");
  assert.deepEqual(await agreed(`${root}/a/b`), ["in.log", "kept"]);
});

test("the user's excludes file is found as git finds it", async (home) => {
  const root = repository(empty("one", "two", "three", "four"));
  Deno.mkdirSync(`${home}/.config/git`, { recursive: true });
  const write = (name, text) => Deno.writeTextFileSync(`${home}/${name}`, text);
  write(".config/git/ignore", "one");
  assert.deepEqual(await agreed(root), ["four", "three", "two"]);
  write("my ignores", "two");
  write(".gitconfig", '\ufeff[Core]\r\n\tExcludesFile = "~/my ignores" ; a comment\r\n');
  assert.deepEqual(await agreed(root), ["four", "one", "three"]);
  for (const name of ["three", "four"]) {
    write(name, name);
    write(`${name}.inc`, `[core] excludesfile=${home}/${name}`);
  }
  write(".gitconfig", `[include]\npath = three.inc\n[includeIf "gitdir:/elsewhere/"]\npath = four.inc\n`);
  assert.deepEqual(await agreed(root), ["four", "one", "two"]);
  write(".gitconfig", `[includeIf "gitdir:${root}/"]\npath = four.inc\n`);
  assert.deepEqual(await agreed(root), ["one", "three", "two"]);
});

test("letter case counts unless core.ignoreCase is set", async () => {
  const root = repository({ ".gitignore": "*.LOG", ...empty("a.log") });
  git(root, "config", "core.ignoreCase", "false");
  assert.deepEqual(await agreed(root), ["a.log"]);
  git(root, "config", "core.ignoreCase", "true");
  assert.deepEqual(await agreed(root), []);
});

test("a linked work tree has its own index and the shared excludes", async () => {
  const main = repository({ ".gitignore": "*.gen", ...empty("a") }), linked = `${folderWith()}/linked`;
  git(main, "add", ".");
  git(main, "commit", "-qm", "First");
  git(main, "worktree", "add", "-q", linked);
  Deno.writeTextFileSync(`${main}/.git/info/exclude`, "local");
  for (const name of ["local", "x.gen", "y.gen"]) Deno.writeTextFileSync(`${linked}/${name}`, "");
  git(linked, "add", "-f", "y.gen");
  assert.deepEqual(await agreed(linked), ["a", "y.gen"]);
});

test("every form of git's index is read", async () => {
  const files = ["gen/deep/a.c", "gen/deep/ab.c", `gen/${"long/".repeat(40)}z.c`, "gen/z.c"];
  for (const format of ["sha1", "sha256"]) {
    const root = repository({ ".gitignore": "gen", ...empty(...files, "gen/out.o") }, `--object-format=${format}`);
    git(root, "add", "-f", ...files.slice(1));
    git(root, "add", "-f", "--intent-to-add", files[0]);
    for (const flag of ["--index-version=3", "--index-version=4", "--split-index"]) {
      git(root, "update-index", flag);
      assert.deepEqual(await agreed(root, `${format} ${flag}`), files);
    }
  }
});

test("a damaged git index neither throws nor hangs", () => {
  const root = repository(empty("a/b/c", "a/b/d", "e"));
  git(root, "add", ".");
  const { below } = seeded(1);
  for (const version of [2, 4]) {
    git(root, "update-index", `--index-version=${version}`);
    const whole = Deno.readFileSync(`${root}/.git/index`), copy = folderWith();
    for (let round = 0; round < 500; round++) {
      const bytes = whole.slice(0, round % 2 ? below(whole.length) : undefined);
      for (let hits = below(6); hits > 0; hits--) bytes[below(bytes.length)] = below(256);
      Deno.writeFileSync(`${copy}/index`, bytes);
      assert.equal(trackedPaths(copy, 20)("never/tracked"), false);
    }
  }
});

test("whatever git tracks is searched, apart from secrets", async () => {
  const tracked = [
    ".circleci/config.yml",
    ".eslintrc.js",
    "app/vendor/payouts.rb",
    "credentials/tls.go",
    "node_modules/patched/a.js",
    "src/build/plan.c",
    "src/tool/venv/create.py",
  ];
  const added = [".github/workflows/new.yml", "app/vendor/new.rb", "src/build/new.c"];
  const left = [".circleci/local.yml", ".idea/a.xml", "target/debug/out.c", "venv/lib.py"];
  const root = repository(empty(...tracked, ...added, ...left, ".env", "prod.env"));
  git(root, "add", ...tracked, ".env", "prod.env");
  assert.deepEqual(await listed(root), [...tracked, ...added].sort());
  assert.deepEqual((await walk(root)).skipped, { protected: 1, hidden: 2, dependency: 2, sensitive_name: 2 });
});

test("nested work trees are left out, unless they are named or their repository is bare", async () => {
  const root = repository(empty("a.c"));
  git(root, "add", ".");
  git(root, "commit", "-qm", "First");
  git(root, "worktree", "add", "-q", "trees/one");
  assert.deepEqual(await listed(root), ["a.c"]);
  assert.equal((await walk(`${root}/trees`)).skipped.worktree, 1);
  assert.deepEqual(await listed(`${root}/trees/one`), ["a.c"]);
  const holder = folderWith({ ".git": "gitdir: ./.bare" });
  git(folderWith(), "clone", "-q", "--bare", root, `${holder}/.bare`);
  git(holder, "worktree", "add", "-q", "first");
  assert.deepEqual(await listed(holder), ["first/a.c"]);
});

test("a root that is named is searched though it is ignored, its dist too", async () => {
  const root = repository({
    ".gitignore": "node_modules\ndist\n*.js\nout/\n",
    "node_modules/zod/.gitignore": "dist",
    "build/.gitignore": "*",
    ...empty("build/made.c", "node_modules/zod/dist/a.js", "node_modules/zod/node_modules/b/b.js", "out/x.js"),
  });
  assert.deepEqual(await listed(`${root}/node_modules/zod`), ["dist/a.js"]);
  assert.deepEqual(await listed(`${root}/out`), ["x.js"]);
  assert.deepEqual(await listed(`${root}/build`), ["made.c"]);
});

test("a nested repository drops git's outer rules but keeps those of .ignore, which hide tracked files too", async () => {
  const root = repository({ ".gitignore": "*.a", ".ignore": "*.b", ...empty("x.a", "x.b", "inner/y.a", "inner/y.b") });
  git(root, "add", "x.b");
  git(`${root}/inner`, "init", "-q");
  assert.deepEqual(await listed(root), ["inner/y.a"]);
});

test("nothing that a repository configures is run or waited for", async () => {
  const root = repository({ ".gitignore": "*.gen", ...empty("a.gen", "b.c") });
  git(root, "add", "-f", "a.gen");
  new Deno.Command("mkfifo", { args: [`${root}/.git/pipe`] }).outputSync();
  const config = `[core]\nfsmonitor = touch ${root}/ran\nexcludesFile = .git/pipe\n[include]\npath = config\n`;
  Deno.writeTextFileSync(`${root}/.git/config`, config, { append: true });
  assert.deepEqual(await listed(root), ["a.gen", "b.c"]);
  assert.throws(() => Deno.statSync(`${root}/ran`));
});
