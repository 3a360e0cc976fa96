import assert from "node:assert/strict";
import { wordsOf } from "../../lib/text/terms.ts";
import { CodeIndex } from "../../lib/tree/index/code_index.ts";
import { codeTerms, codeTermsOf } from "../../lib/tree/index/code_terms.ts";
import { IntList } from "../../lib/tree/index/int_list.ts";
import { Vocabulary } from "../../lib/tree/index/vocabulary.ts";
import { SegmentBuilder } from "../../lib/tree/index/segment_builder.ts";
import { withIndex } from "../../lib/tree/index/with_index.ts";
import { rankCode } from "../../grep/rank/rank_code.ts";
import { walk } from "../../lib/tree/walk.ts";
import { onPath, testNeeding } from "../support/needs.ts";
import { seeded } from "../support/random.ts";
import { folderWith, freshEnv, run } from "../support/run.ts";
import { aMinuteLater, filesRead, found, git, inFreshHome } from "./support.ts";

const test = (name, body) => Deno.test(name, inFreshHome(body));
const WORDS = [
  "quokka",
  "wombat",
  "parseHeader",
  "max_retries",
  "naïve",
  "検索エンジン",
  "x2",
  "a1b2c3d4e5",
  "running",
];
const TERMS = [...new Set(WORDS.flatMap(codeTerms))];
const notes = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`n${at}.txt`, `note ${WORDS[at % 9]}\n`]));
const segmentsIn = (home) =>
  [...Deno.readDirSync(`${home}/cache/index`)].map(({ name }) => `${home}/cache/index/${name}`);

/** Every place where the index has one of `TERMS`. */
async function indexed(root, options = {}) {
  return await withIndex(await walk(root, options), options, (index) =>
    TERMS.flatMap((term) => {
      const postings = index.postings(term);
      return postings.files.flatMap((file) =>
        postings.linesIn(file).map((line) => `${term} ${index.files[file].path}:${line}`)
      );
    }).sort());
}

/** The same, by reading the texts. */
function expected(files) {
  return Object.entries(files).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, at) =>
      wordsOf(line).flatMap(codeTerms).filter((term) => TERMS.includes(term)).map((term) => `${term} ${path}:${at + 1}`)
    )
  ).sort();
}

test("through any run of edits the index says what the files say, in few segments", async (home) => {
  const { pick, some, below } = seeded(5);
  const root = folderWith(), files = {};
  for (let round = 0; round < 80; round++) {
    for (const path of some(4, () => `f${below(25)}.txt`)) {
      if (files[path] && below(4) === 0) {
        Deno.removeSync(`${root}/${path}`);
        delete files[path];
      } else {
        files[path] = some(pick([3, 30, 3000]), () => pick(WORDS) + pick([" ", "\n", "—", ".", "\n".repeat(200)])).join(
          "",
        );
        Deno.writeTextFileSync(`${root}/${path}`, files[path]);
      }
    }
    if (round % 8 === 0) assert.deepEqual(await indexed(root), expected(files), `round ${round}`);
    else await withIndex(await walk(root), {}, () => {});
  }
  assert.deepEqual(await indexed(root), expected(files));
  assert.ok(segmentsIn(home).length <= 5);
});

test("an edit of the same size, with its time put back, is seen at once", async () => {
  const root = folderWith({ "a.txt": "quokka", "b.txt": "other" });
  const { mtime } = Deno.statSync(`${root}/a.txt`);
  for (const [gone, word] of [["numbat", "wombat"], ["wombat", "quokka"], ["quokka", "numbat"]]) {
    Deno.writeTextFileSync(`${root}/a.txt`, word);
    Deno.utimeSync(`${root}/a.txt`, mtime, mtime);
    assert.deepEqual(await found(word, root), ["a.txt"]);
    assert.deepEqual(await found(gone, root), []);
  }
});

test("after one edit only that file is read again", async () => {
  const root = folderWith(notes(30));
  await indexed(root);
  await aMinuteLater(async () => {
    await indexed(root);
    assert.deepEqual(await filesRead(root, () => indexed(root)), []);
    Deno.writeTextFileSync(`${root}/n7.txt`, "changed");
    assert.deepEqual(await filesRead(root, () => indexed(root)), ["n7.txt"]);
    assert.deepEqual(await filesRead(root, () => indexed(root, { exclude: ["n1*", "n2*"] })), []);
    assert.deepEqual(await filesRead(root, () => indexed(root)), []);
  });
});

testNeeding(
  "git",
  onPath("git"),
  "a branch switch is followed",
  inFreshHome(async () => {
    const root = folderWith({ "old.txt": "quokka" });
    git(root, "init", "-qb", "first");
    git(root, "add", ".");
    git(root, "commit", "-qm", "First");
    git(root, "checkout", "-qb", "second");
    git(root, "mv", "old.txt", "new.txt");
    git(root, "commit", "-qm", "Second");
    for (const [branch, path] of [["first", "old.txt"], ["second", "new.txt"], ["first", "old.txt"]]) {
      git(root, "checkout", "-q", branch);
      assert.deepEqual(await found("quokka", root), [path]);
    }
  }),
);

test("damage anywhere in a segment is only a miss", async (home) => {
  const files = notes(40), root = folderWith(files);
  const { below, pick } = seeded(9);
  await indexed(root);
  for (let round = 0; round < 150; round++) {
    const path = pick(segmentsIn(home)), bytes = Deno.readFileSync(path);
    const at = below(pick([4, 40, bytes.length]));
    pick([
      () => Deno.writeFileSync(path, bytes.with(at, bytes[at] ^ 1 << below(8))),
      () => Deno.writeFileSync(path, bytes.subarray(0, at)),
      () => Deno.writeFileSync(path, bytes.fill(pick([0, 255]), at, at + below(600))),
    ])();
    assert.deepEqual(await indexed(root), expected(files), `round ${round}`);
  }
});

Deno.test("the reader ends on any bytes, even if they passed the checksum", () => {
  const builder = new SegmentBuilder();
  for (const [path, text] of Object.entries(notes(20))) builder.addFile({ path, stamp: 0 }, { text: text.repeat(3) });
  const { records } = builder, pages = builder.finish();
  const { below, pick } = seeded(3);
  for (let round = 0; round < 2000; round++) {
    const damaged = pages.map((page) => page.map((byte) => below(30) ? byte : pick([0, 255, below(256)])));
    const index = new CodeIndex([{
      segment: { records, pageCount: pages.length, page: (at) => damaged[at] },
      isCurrent: records.map(() => 1),
    }]);
    for (const postings of TERMS.map((term) => index.postings(term))) {
      for (const file of postings.files) assert.ok(file < records.length && postings.linesIn(file).length < 10_000);
    }
  }
});

test("without a cache, or with one that cannot be written, the answer is the same", async (home) => {
  const files = notes(12), root = folderWith(files);
  assert.deepEqual(await indexed(root, { cache: false }), expected(files));
  assert.deepEqual([...Deno.readDirSync(home)], []);
  Deno.writeTextFileSync(`${home}/cache`, "a file where the folder should be");
  assert.deepEqual(await indexed(root), expected(files));
});

test("files that change during a search are read as they are, or left out", async () => {
  const root = folderWith(
    Object.fromEntries(["cut", "gone", "link", "folder"].map((name) => [`${name}.txt`, "\n".repeat(90) + "quokka"])),
  );
  const outside = folderWith({ "secret.txt": "quokka secret" });
  const progress = (message) => {
    if (!message.startsWith("Reading")) return;
    Deno.writeTextFileSync(`${root}/cut.txt`, "quokka");
    for (const name of ["gone", "link", "folder"]) Deno.removeSync(`${root}/${name}.txt`);
    Deno.symlinkSync(`${outside}/secret.txt`, `${root}/link.txt`);
    Deno.mkdirSync(`${root}/folder.txt`);
  };
  const { files } = await rankCode("quokka", root, { progress });
  assert.deepEqual(files.map(({ path, text, declarations }) => [path, text, declarations[0].end]), [[
    "cut.txt",
    "quokka",
    1,
  ]]);
});

test("a search stops when it is told to", async () => {
  await assert.rejects(rankCode("quokka", folderWith(notes(3)), { signal: AbortSignal.abort() }), {
    name: "AbortError",
  });
});

Deno.test("twenty runs at once on one cache agree, and leave one segment", async () => {
  const root = folderWith({ ...notes(200), "answer.txt": "the numbat eats termites" }), env = freshEnv();
  env.JEVFETCH_CACHE_DIR = `${env.HOME}/cache`;
  const search = () => run(["grep", "numbat", "--json"], { cwd: root, env });
  for (const { code, stdout, stderr } of [...await Promise.all(Array.from({ length: 20 }, search)), await search()]) {
    assert.equal(code, 0, stderr);
    assert.deepEqual(JSON.parse(stdout).files.map(({ path }) => path), ["answer.txt"]);
  }
  assert.equal(segmentsIn(env.HOME).length, 1);
});

test("a question that is asked again in one process follows edits", () =>
  aMinuteLater(async () => {
    const root = folderWith({ "a.txt": "quokka", "b.txt": "other", "c.bin": "\0" });
    for (const _run of ["first", "again"]) {
      assert.deepEqual((await rankCode("quokka", root)).walk.skipped, { binary: 1 });
    }
    Deno.renameSync(`${root}/a.txt`, `${root}/aa.txt`);
    assert.deepEqual(await found("quokka", root), ["aa.txt"]);
    Deno.writeTextFileSync(`${root}/b.txt`, "a quokka");
    assert.deepEqual((await found("quokka", root)).sort(), ["aa.txt", "b.txt"]);
  }));

test("the words that hold a fragment are found as written, through edits and merges", async () => {
  const root = folderWith({ "a.c": "createFlip(the, Größe)", "b.c": "FLIP_FLOP" });
  const holding = async (fragment) =>
    (await withIndex(await walk(root), {}, (index) => index.wordsContaining(fragment))).sort();
  assert.deepEqual(await holding("flip"), ["FLIP", "FLIP_FLOP", "Flip", "createFlip"]);
  Deno.writeTextFileSync(`${root}/b.c`, "unflipped");
  assert.deepEqual(await holding("flip"), ["FLIP", "Flip", "createFlip", "unflipped"]);
  assert.deepEqual([await holding("th"), await holding("größ"), await holding("(")], [["the"], ["Größe"], []]);
});

Deno.test("the index splits any identifier as a question's words are split", () => {
  const { pick, some } = seeded(11), vocabulary = new Vocabulary();
  const pieces = [
    "get",
    "HTTP",
    "Is",
    "A",
    "a",
    "_",
    "__",
    "2",
    "64",
    "Running",
    "the",
    "IDs",
    "x",
    "Of",
    "é",
    "in",
    "to",
  ];
  for (let round = 0; round < 20_000; round++) {
    const word = some(6, () => pick(pieces)).join(""), found = new IntList();
    vocabulary.scan(word, found);
    const numbers = found.values.subarray(0, found.length).filter((_, at) => at % 2 === 0);
    assert.deepEqual([...numbers], codeTermsOf(word).map((term) => vocabulary.termNumber(term)), word);
  }
});

test("a tree large enough for two threads is indexed whole, with or without a cache", async (home) => {
  const files = Object.fromEntries(Object.entries(notes(60)).map(([path, text]) => [path, text + "- ".repeat(40_000)]));
  const root = folderWith(files);
  for (const cache of [false, true, true]) assert.deepEqual(await indexed(root, { cache }), expected(files));
  assert.equal(segmentsIn(home).length, 2);
});
