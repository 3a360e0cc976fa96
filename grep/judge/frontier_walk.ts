import type { Inquiry } from "../../lib/judge/inquiry.ts";
import type { Judge } from "../../lib/judge/judge.ts";
import type { Excerpt } from "../../lib/text/excerpt.ts";
import { kindOf } from "../../lib/tree/index/file_kind.ts";
import { markedLines } from "../rank/boilerplate.ts";
import { declarationsIn } from "../parse/declarations.ts";
import type { RankedFile, RankOptions } from "../rank/rank_code.ts";
import { readSource } from "../../lib/tree/read_source.ts";
import type { Walk, WalkedFile } from "../../lib/tree/walk.ts";
import { filesUnder, type Folder, folderTree, previewOf } from "./folder_tree.ts";
import { sampleOf } from "./excerpts.ts";
import { CONFIRMED, PLAUSIBLE } from "./verdicts.ts";

const CHUNK_CHARACTERS = 12_000;
const MAX_WHOLE_BYTES = 1_000_000;
const SAMPLE_CHARACTERS = 16_000;
const MIN_SAMPLE_CHARACTERS = 900;
const MAX_SAMPLED_FILES = 16;
const MAX_ADMITTED = 60;
const MIN_ROUND_SHARE = 0.15;
/** Less than Jev's average, to leave room for paths, questions and JSON. */
const CHARACTERS_PER_TOKEN = 2.8;
const KIND_ORDER = ["code", "test", "example", "doc", "data"];

const FOLDERS: Inquiry<Folder> = {
  group: "folders",
  shared: { caution: "A preview that is cut does not show that anything is absent." },
  describe: previewOf,
  questions: (item) => ({ yes: `Could ${item} hold code or tests that answer \`query\`?` }),
};
type Part = { path: string; source: Excerpt };
const FILES: Inquiry<Part> = {
  group: "files",
  shared: { caution: "… marks lines left out." },
  describe: (part) => part,
  questions: (item) => ({ yes: `Does ${item} hold code, tests or text that help to answer \`query\`?` }),
};

/**
 * Lets Jev find files with no help from the question's words, by walking down from the root. Files are sent whole
 * while `tokens` allow, and as samples after that. Returns the admitted files, the likeliest first.
 */
export async function frontierWalk(
  judge: Judge,
  walked: Walk,
  tokens: number,
  options: RankOptions,
): Promise<{ files: RankedFile[]; sampled: number }> {
  const limit = judge.spent + tokens;
  const left = (): number => limit - judge.spent;
  const scores = new Map<string, number>();
  const pruned: Folder[] = [];
  let waiting: WalkedFile[] = [];
  let sampled = 0;
  const read = async (path: string): Promise<string> => (await readSource(walked.root, path, options)).text ?? "";

  /** Judges as many of the waiting files as `allowance` pays for. The others go on waiting. */
  async function judgeFiles(allowance: number): Promise<void> {
    let room = allowance * CHARACTERS_PER_TOKEN;
    const share = fairShare(waiting.map(({ size }) => size), room);
    const parts: Part[] = [];
    const cut = new Set<string>();
    const later = new Set<string>();
    for (const { path, size } of waiting) {
      if (room < 0) {
        later.add(path);
        continue;
      }
      const text = await read(path);
      if (!text.trim()) continue;
      const most = size > MAX_WHOLE_BYTES ? Math.min(share, SAMPLE_CHARACTERS) : share;
      if (text.length > most) cut.add(path);
      room -= Math.min(text.length, most);
      for (const source of sampleOf(text, most, CHUNK_CHARACTERS)) parts.push({ path, source });
    }
    for (const { path } of parts.slice(judge.affordable(FILES, parts, allowance).length)) later.add(path);
    waiting = waiting.filter(({ path }) => later.has(path));
    sampled += [...cut].filter((path) => !later.has(path)).length;
    const asked = parts.filter(({ path }) => !later.has(path));
    const answers = await judge.ask(FILES, asked, { tokens: allowance });
    asked.forEach(({ path }, at) => scores.set(path, Math.max(scores.get(path) ?? 0, answers[at]?.yes.value ?? 0)));
  }

  /** The folders to enter, the likeliest first. One that is unjudged is entered too, after the others. */
  async function judgeFolders(inquiry: Inquiry<Folder>, folders: Folder[], allowance: number): Promise<Folder[]> {
    const answers = await judge.ask(inquiry, folders, { tokens: allowance });
    return folders.map((folder, at) => ({ folder, value: answers[at]?.yes.value }))
      .filter(({ value }) => value === undefined || value > CONFIRMED)
      .sort((a, b) => (b.value ?? 0) - (a.value ?? 0)).map(({ folder }) => folder);
  }

  async function descend(frontier: Folder[], keptBack: number): Promise<void> {
    while (frontier.length && !options.signal?.aborted) {
      options.progress?.(`Walking with Jev: ${scores.size} files judged`);
      // A folder's own subfolders are opened unjudged, so that a bland name such as `src` hides nothing.
      const opened = frontier.flatMap((folder) => [folder, ...folder.folders]);
      const deeper = frontier.flatMap(({ folders }) => folders).flatMap(({ folders }) => folders);
      waiting = waiting.concat(opened.flatMap((folder) => folder.files))
        .map((file) => ({ file, order: KIND_ORDER.indexOf(kindOf(file.path)) }))
        .sort((a, b) => a.order - b.order).map(({ file }) => file);
      const judged = judgeFolders(FOLDERS, deeper, left() / 4);
      // While folders remain, their files may be many more than these, and need a share.
      const ahead = deeper.reduce((sum, folder) => sum + filesUnder(folder).length, 0);
      const part = Math.max(MIN_ROUND_SHARE, waiting.length / (waiting.length + ahead || 1));
      await judgeFiles((left() - (pruned.length ? keptBack : 0)) * part);
      const entered = new Set(frontier = await judged);
      for (const folder of deeper) if (!entered.has(folder)) pruned.push(folder);
    }
  }

  async function admitted(over: number): Promise<RankedFile[]> {
    const files = await Promise.all(
      [...scores].filter(([, score]) => score > over).sort((a, b) => b[1] - a[1]).slice(0, MAX_ADMITTED)
        .map(async ([path]) => ({ path, text: await read(path), kind: kindOf(path) })),
    );
    return files.map((file) => ({
      ...file,
      ...markedLines(file.text, file.kind),
      declarations: declarationsIn(file.path, file.text).map((one) => ({ ...one, path: file.path, score: 0 })),
    }));
  }

  await descend([folderTree(walked.files)], tokens / 3);
  const anchor = pruned.length ? anchorIn(await admitted(CONFIRMED)) : undefined;
  if (anchor && !options.signal?.aborted) {
    const size = fairShare(pruned.map(() => SAMPLE_CHARACTERS), left() / 3 * CHARACTERS_PER_TOKEN);
    const samples = new Map<Folder, object>();
    const most = Math.min(size, SAMPLE_CHARACTERS);
    for (const folder of pruned) {
      const files = filesUnder(folder).slice(0, Math.min(MAX_SAMPLED_FILES, Math.ceil(most / MIN_SAMPLE_CHARACTERS)));
      const shown = files.map(async ({ path }) => ({
        path,
        source: sampleOf(await read(path), most / files.length)[0],
      }));
      samples.set(folder, { path: folder.path, files: await Promise.all(shown) });
    }
    const describe = (folder: Folder): object => samples.get(folder)!;
    const questions = (item: string): Record<string, string> => ({
      yes: `Does code in ${item} declare, extend, override or directly use \`anchor\`?`,
    });
    await descend(
      await judgeFolders({ group: "folders", shared: { anchor }, describe, questions }, pruned, left() * 0.6),
      0,
    );
  }
  if (waiting.length && !options.signal?.aborted) await judgeFiles(left());
  judge.leaveUnjudged(waiting);
  return { files: await admitted(PLAUSIBLE), sampled };
}

/** The class with most methods in the best file that has one. Folders that use it were perhaps pruned too soon. */
function anchorIn(files: RankedFile[]): object | undefined {
  for (const { path, declarations } of files) {
    const methods = declarations.filter(({ kind }) => kind === "method").map(({ name }) => name);
    const [best] = [...Map.groupBy(methods, (name) => name.replace(/\.[^.]*$/, ""))]
      .sort((a, b) => b[1].length - a[1].length);
    if (best) return { path, class: best[0], methods: best[1].slice(0, 30) };
  }
}

/** The most that each item may have for all to fit `room`; small items leave what they do not need to the others. */
function fairShare(sizes: number[], room: number): number {
  for (const [at, size] of sizes.toSorted((a, b) => a - b).entries()) {
    if (size * (sizes.length - at) > room) return Math.max(MIN_SAMPLE_CHARACTERS, room / (sizes.length - at));
    room -= size;
  }
  return Infinity;
}
