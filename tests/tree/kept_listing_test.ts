import assert from "node:assert/strict";
import { dirname } from "node:path";
import { walk } from "../../lib/tree/walk.ts";
import { withTree } from "../../lib/tree/with_tree.ts";
import { onPath, testNeeding } from "../support/needs.ts";
import { seeded } from "../support/random.ts";
import { folderWith } from "../support/run.ts";
import { aMinuteLater, git, inFreshHome } from "./support.ts";

const filler = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`many/d${at % 30}/f${at}.txt`, "filler"]));
const summary = ({ files, skipped, problems }) => ({
  files: files.map(({ path, stamp, size, secondary }) => [path, stamp, size, secondary]),
  skipped,
  problems,
});

async function foldersListed(root, body) {
  const list = Deno.readDirSync, paths = [];
  Deno.readDirSync = (path) => (path.startsWith(root) && paths.push(path.slice(root.length + 1)), list(path));
  try {
    await body();
  } finally {
    Deno.readDirSync = list;
  }
  return paths;
}

testNeeding(
  "git",
  onPath("git"),
  "through any run of changes, a kept listing gives what a new walk gives",
  inFreshHome((home) =>
    aMinuteLater(async () => {
      const top = folderWith(filler(300)), { pick, some, below } = seeded(7);
      git(top, "init", "-q");
      const write = (path, text) => {
        Deno.mkdirSync(dirname(path), { recursive: true });
        Deno.writeTextFileSync(path, text);
      };
      const folder = () =>
        [top, "many", ...some(3, () => pick(["a", "a.b", "deps", "build", ".c"]))].slice(0, 1 + below(5)).join("/");
      const name = () =>
        pick(["x.c", "y.log", "LICENSE", ".env", ".hidden", ".gitignore", ".ignore", ".gitattributes"]);
      const rule = () => pick(["*.log", "!y.log", "a/", "d7/", "*.c linguist-generated", ""]);
      const changes = [
        ...Array(4).fill(() => write(`${folder()}/${name()}`, rule())),
        () => Deno.removeSync(`${folder()}/${pick([name(), "a", "deps"])}`, { recursive: true }),
        () => Deno.renameSync(`${folder()}/a`, `${folder()}/${pick(["deps", "build"])}`),
        () => Deno.truncateSync(`${folder()}/x.c`, pick([0, 17 * 2 ** 20])),
        () => git(top, "add", "-f", folder()),
        () => write(pick([`${top}/.git/info/exclude`, `${home}/.config/git/ignore`]), rule()),
      ];
      for (let round = 0; round < 200; round++) {
        // The clock is set forward, so the wait stands in for the care that fresh files get.
        await new Promise((resolve) => setTimeout(resolve, 5));
        try {
          pick(changes)();
        } catch {
          // There was nothing to change at that path.
        }
        const root = pick([top, `${top}/many`]);
        assert.deepEqual(
          summary(await withTree(root, {}, (_, walked) => walked)),
          summary(await walk(root)),
          `round ${round}`,
        );
      }
    })
  ),
);

Deno.test(
  "only changed folders and those above them are listed again, and fresh ones always are",
  inFreshHome(async () => {
    const root = folderWith(filler(300)), listed = () => foldersListed(root, () => withTree(root, {}, () => {}));
    await listed();
    assert.equal((await listed()).length, 32);
    await aMinuteLater(async () => {
      await listed();
      assert.deepEqual(await listed(), []);
      Deno.writeTextFileSync(`${root}/many/d7/f7.txt`, "changed");
      assert.deepEqual(await listed(), ["", "many/", "many/d7/"]);
    });
  }),
);

Deno.test(
  "on a large tree, what was found before an edit came to light is dropped",
  inFreshHome(() =>
    aMinuteLater(async () => {
      const root = folderWith({ "a.txt": "other" });
      for (let at = 0; at < 15_000; at++) Deno.linkSync(`${root}/a.txt`, `${root}/${at}.png`);
      const holders = () =>
        withTree(root, {}, (index) => {
          const [file] = index.postings("quokka").files;
          if (file === undefined) throw new Error("No quokka.");
          return index.files[file].path;
        });
      for (const _run of ["first", "kept"]) await assert.rejects(holders(), /No quokka/);
      Deno.writeTextFileSync(`${root}/b.txt`, "quokka");
      for (const _run of ["changed", "kept"]) assert.equal(await holders(), "b.txt");
    })
  ),
);
