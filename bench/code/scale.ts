import { dirname, join } from "node:path";
import { isCode } from "../../lib/tree/index/file_kind.ts";
import { readSource } from "../../lib/tree/read_source.ts";
import { walk } from "../../lib/tree/walk.ts";
import { scratchFolder } from "../support/measure.ts";
import type { Case } from "./cases.ts";
import type { Checkouts } from "./check_out.ts";
import { type Builds, compareBuilds } from "./compare_builds.ts";

const FILE_COUNTS = [5000, 50_000];
const BYTES_PER_FILE = 10_000, QUESTIONS = 9;

/** jg on trees of 50 and 500 MB, beside ripgrep. */
export async function reportScale(cases: Case[], checkouts: Checkouts, builds: Builds): Promise<void> {
  const sources = await sourceFiles(cases, checkouts);
  const questions = [...Map.groupBy(cases, ({ repo }) => repo).values()].map(([one]) => one.question);
  for (const count of FILE_COUNTS) {
    const { root, bytes } = makeTree(sources, count);
    await compareBuilds({
      name: `${count} files, ${Math.round(bytes / 1e6)} MB`,
      root,
      questions: questions.slice(0, 1 + QUESTIONS),
      firstSearches: count > 10_000 ? 1 : 3,
      peers: { "rg -c word": ["rg", "-c", "word", "."] },
    }, builds);
  }
}

/** The code of one commit of each repository, in an order that mixes them. */
async function sourceFiles(cases: Case[], checkouts: Checkouts): Promise<{ path: string; text: string }[]> {
  const files = [];
  for (const [repo, [{ commit }]] of Map.groupBy(cases, ({ repo }) => repo)) {
    const { root, files: listed } = await walk(await checkouts.at(repo, commit));
    for (const [at, { path }] of listed.entries()) {
      const text = isCode(path) && (await readSource(root, path)).text;
      if (text) files.push({ path: `${repo}/${path}`, text, order: at / listed.length });
    }
  }
  return files.sort((a, b) => a.order - b.order);
}

/**
 * Copies of the sources. Each copy gives its long identifiers an ending of its own, so that the vocabulary grows with
 * the tree, and a file is passed over if it would pull the mean size away from `BYTES_PER_FILE`.
 */
function makeTree(
  sources: { path: string; text: string }[],
  count: number,
): { root: string; bytes: number } {
  const root = scratchFolder(), paths: string[] = [];
  let bytes = 0;
  for (let copy = 0; paths.length < count; copy++) {
    for (const source of sources) {
      const surplus = bytes - paths.length * BYTES_PER_FILE;
      if (paths.length === count || Math.abs(surplus) > 1e6 && surplus * (source.text.length - BYTES_PER_FILE) > 0) {
        continue;
      }
      const path = `copy${copy}/${source.path}`;
      const text = copy === 0 ? source.text : source.text.replace(/\b\w{16,}/g, `$&${copy}`);
      Deno.mkdirSync(dirname(join(root, path)), { recursive: true });
      Deno.writeTextFileSync(join(root, path), text);
      paths.push(path);
      bytes += text.length;
    }
  }
  return { root, bytes };
}
