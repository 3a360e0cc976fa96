import { oneLine } from "../../lib/text/printable.ts";
import { readSettings } from "../../lib/tree/read_settings.ts";
import { foldersAbove } from "./agents_files.ts";

const PYTHON_SETTINGS = [
  "pyproject.toml",
  "setup.cfg",
  "tox.ini",
  "Pipfile",
  "requirements.txt",
  "requirements-dev.txt",
];
const JS_RUNNERS = { vitest: "npx vitest run", jest: "npx jest", mocha: "npx mocha", ava: "npx ava", tap: "npx tap" };

/** A shell command that runs one test file from the root, if the project shows which runner it uses. */
export function testCommandFor(root: string, { path, text }: { path: string; text: string }): string | undefined {
  if (oneLine(path) !== path) return undefined;
  const [, folder, stem, extension] = /^(.*\/|)([^/]*?)(?:\.(\w+))?$/.exec(path)!;
  const file = quoted(path);
  /** The folders above the test that hold a file of this name, the nearest first. */
  const holding = (name: string): { folder: string; text: string }[] =>
    foldersAbove(path).reverse().flatMap((folder) => {
      const text = readSettings(`${root}/${folder}${name}`);
      return text === undefined ? [] : { folder, text };
    });

  const mentions = (word: RegExp, ...names: string[]): boolean =>
    names.some((name) => holding(name).some(({ text }) => word.test(text)));

  if (extension === "py") {
    if (!/^test|_tests?$/.test(stem)) return undefined;
    const usesPytest = /^(?:import|from) pytest\b/m.test(text) || mentions(/^/, "pytest.ini", "conftest.py") ||
      mentions(/\bpytest\b/, ...PYTHON_SETTINGS);
    if (usesPytest) return `python -m pytest ${file}`;
    const django = holding("manage.py")[0]?.folder;
    if (django === undefined) {
      return /^import unittest|^from unittest import .*TestCase/m.test(text) ? `python -m unittest ${file}` : undefined;
    }
    const module = `${folder}${stem}`.slice(django.length).replaceAll("/", ".");
    return `python ${quoted(`${django}manage.py`)} test ${quoted(module)}`;
  }
  if (extension === "go") return stem.endsWith("_test") ? `go test ${quoted(`./${folder}`)}` : undefined;
  if (extension === "exs") return holding("mix.exs").at(-1)?.folder === "" ? `mix test ${file}` : undefined;
  if (extension === "bats") return `bats ${file}`;
  if (extension === "rb") {
    if (!/_(?:spec|test)$|^test_/.test(stem)) return undefined;
    const bundled = holding("Gemfile").length ? "bundle exec " : "";
    if (stem.endsWith("_spec")) return `${bundled}rspec ${file}`;
    return holding("bin/rails").at(-1)?.folder === "" ? `bin/rails test ${file}` : `${bundled}ruby -Itest ${file}`;
  }
  if (extension === "php") {
    const runner = ["pest", "phpunit"].find((name) => mentions(new RegExp(`/${name}"`), "composer.json"));
    return runner && `vendor/bin/${runner} ${file}`;
  }
  if (extension === "cs") return `dotnet test --filter ${quoted(`FullyQualifiedName~${stem.split(".")[0]}`)}`;
  if (extension === "rs") {
    const crate = holding("Cargo.toml")[0]?.folder;
    if (crate === undefined) return undefined;
    const target = folder === `${crate}tests/` ? ` --test ${quoted(stem)}` : "";
    return `cargo test${crate && ` --manifest-path ${quoted(`${crate}Cargo.toml`)}`}${target}`;
  }
  if (/^(java|kt|scala|groovy)$/.test(extension)) {
    const module = holding("pom.xml")[0]?.folder;
    if (module !== undefined) return `mvn test${module && ` -f ${quoted(`${module}pom.xml`)}`} -Dtest=${quoted(stem)}`;
    const build = [...holding("build.gradle.kts"), ...holding("build.gradle")].sort((a, b) =>
      b.folder.length - a.folder.length
    )[0];
    // Android and multiplatform builds name their test tasks by variant.
    if (
      holding("gradlew").at(-1)?.folder !== "" || !build || /android|multiplatform/i.test(build.text)
    ) return undefined;
    return `./gradlew ${quoted(`${build.folder && ":"}${build.folder.replaceAll("/", ":")}test`)} --tests ${
      quoted(stem)
    }`;
  }
  if (!/^[cm]?[jt]sx?$/.test(extension)) return undefined;
  if (text.includes("Deno.test")) return `deno test ${file}`;
  if (/["']bun:test["']/.test(text)) return `bun test ${file}`;
  if (/["']node:test["']/.test(text)) return `node --test ${file}`;
  if (/["']@playwright\/test["']/.test(text)) return `npx playwright test ${file}`;
  for (const source of [text, ...holding("package.json").map((found) => found.text)]) {
    const runner = Object.entries(JS_RUNNERS)
      .find(([name]) => new RegExp(`from ["']${name}["']|"${name}"\\s*:|"test"\\s*:\\s*"${name}\\b`).test(source));
    if (runner) return `${runner[1]} ${file}`;
  }
}

/** One word of a POSIX shell that no program takes for a flag. */
function quoted(word: string): string {
  const safe = /^[-@]/.test(word) ? `./${word}` : word;
  return /^[\w./:+-]+$/.test(safe) ? safe : `'${safe.replaceAll("'", "'\\''")}'`;
}
