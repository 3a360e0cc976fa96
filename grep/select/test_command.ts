import { oneLine } from "../../lib/text/printable.ts";
import { readSettings } from "../../lib/tree/read_settings.ts";
import { foldersAbove } from "./agents_files.ts";

const JS_RUNNERS = { vitest: "npx vitest run", jest: "npx jest", mocha: "npx mocha", ava: "npx ava", tap: "npx tap" };

/** A shell command that runs one test file from the root, if its runner is a usual one. */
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

  if (extension === "py") return /^test|_tests?$/.test(stem) ? `python -m pytest ${file}` : undefined;
  if (extension === "go") return stem.endsWith("_test") ? `go test ${quoted(`./${folder}`)}` : undefined;
  if (extension === "exs") return `mix test ${file}`;
  if (extension === "bats") return `bats ${file}`;
  if (extension === "rb") {
    return stem.endsWith("_spec") ? `bundle exec rspec ${file}` : `bundle exec ruby -Itest ${file}`;
  }
  if (extension === "php") return `vendor/bin/${/\bclass \w+ extends/.test(text) ? "phpunit" : "pest"} ${file}`;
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
    return holding("gradlew").at(-1)?.folder === "" ? `./gradlew test --tests ${quoted(stem)}` : undefined;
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
  return /^[\w./+-]+$/.test(safe) ? safe : `'${safe.replaceAll("'", "'\\''")}'`;
}
