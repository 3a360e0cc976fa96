/** What a file is for, as far as its path tells. `data` is all that is neither code nor prose, such as settings. */
export type FileKind = "code" | "test" | "example" | "doc" | "data";
export const FILE_KINDS: readonly FileKind[] = ["code", "test", "example", "doc", "data"];

const anyOf = (words: string): string => `(?:${words.replaceAll(" ", "|")})`;

const PROSE = new RegExp(
  `\\.${anyOf("md mdx markdown rst txt adoc asciidoc org rdoc pod tex texi man [1-8]")}$(?<!CMakeLists\\.txt)|` +
    `(?:^|/)${anyOf("readme changelog changes history news licen[cs]e copying notice authors contributing todo")}$`,
  "i",
);
const DATA = new RegExp(
  `\\.${
    anyOf(
      "json[5cl]? ya?ml toml xml ini cfg conf properties csv tsv lock sum mod svg html? css map po pot dat log snap " +
        "plist resx csproj sln props patch diff out in txt eps ps ai hdr",
    )
  }$|(?:^|/)\\.[^./]*$`,
  "i",
);
const SETTINGS = /^\.github\/.*\.ya?ml$|(?:^|\/)(?:[^/]*requirements[^/]*|requirements\/[^/]*|constraints)\.txt$/;
const TEST_FOLDER = new RegExp(
  `(?:^|/)(?:[^/]*[._-])?_*${
    anyOf("tests? specs? e2e testdata test-d fixtures? mocks? snapshots")
  }_*/|(?:^|/)tests?[_-][^/]*/|^(?:testing|t)/`,
  "i",
);
const TEST_NAME =
  /(?:^|\/)(?:test_[^/]*|tests|conftest)\.\w+$|[._-](?:tests?|spec|unittest|test-d)\.\w+$|[a-z\d](?:Tests?|Spec)(?:\.(?:java|kt|cs|php|swift|scala|groovy|hs)$|\/)/;
const EXAMPLE_FOLDER = new RegExp(
  `(?:^|/)_?${anyOf("examples? samples? demos? tutorials? bench(?:es|marks?)? playgrounds? docs?_src")}/`,
  "i",
);
const DOC_FOLDER = /(?:^|\/)(?:docs?|documentation|website)\//i;
/** Below a JVM source root the folders spell a package, as in `com/example`, and say nothing of purpose. */
const PACKAGE_FOLDERS = /(?<=(?:^|\/)src\/main\/).*\//;

export function kindOf(fullPath: string): FileKind {
  const path = fullPath.replace(PACKAGE_FOLDERS, "");
  if (SETTINGS.test(path)) return "data";
  if (TEST_FOLDER.test(path) || TEST_NAME.test(path) && !DATA.test(path)) return "test";
  if (PROSE.test(path)) return "doc";
  if (EXAMPLE_FOLDER.test(path)) return "example";
  if (DOC_FOLDER.test(path)) return "doc";
  return DATA.test(path) ? "data" : "code";
}

/** Whether a file is in a programming language, whatever it is for. */
export function isCode(path: string): boolean {
  return !PROSE.test(path) && !DATA.test(path);
}

/** The folders of a path, and the name that its module goes by: a package's main file is named by its folder. */
export function moduleOf(path: string): { folders: string[]; name: string } {
  const folders = path.split("/");
  const name = folders.pop()!.replace(/(?<=.)(?:\.d)?\.\w+$/, "");
  return { folders, name: /^(?:index|mod|__init__|init)$/.test(name) ? folders.at(-1) ?? name : name };
}
