import { pack } from "../../lib/pack/pack.ts";
import { termsOf } from "../../lib/text/terms.ts";
import { linesOf } from "../../lib/text/lines.ts";
import type { RankedFile } from "../rank/rank_code.ts";
import type { CodeFile, CodeResult, LineRange, SearchReport } from "../result.ts";
import { findAgentsFiles } from "../select/agents_files.ts";
import { guessRoles } from "../select/roles.ts";
import type { Choice, Selection } from "../select/selection.ts";
import { testCommandFor } from "../select/test_command.ts";
import { joinRanges, widen } from "../select/widen.ts";
import { byteLength } from "./text.ts";

/** What a result must fit. 0 means no limit. */
export interface Budget {
  maxOutputBytes: number;
  maxSourceBytes: number;
  /** The form of the output that is measured. */
  render(result: CodeResult): string;
}

/** Shares of the limit: for one declaration, for the first list of files, and kept back from source for leads. */
const SHARE = { best: 0.4, other: 0.16, test: 0.1, fileList: 0.35, leads: 0.08 };
const LISTED_DECLARATIONS = 30;
const DECLARATIONS_PER_FILE = 3;

/** Turns a selection into a result that fits: the best source goes first, and what does not fit becomes a lead. */
export function fit(
  question: string,
  root: string,
  selection: Selection,
  report: SearchReport,
  budget: Budget,
): CodeResult {
  const { choices } = selection;
  const all = [...selection.files, ...selection.tests];
  const lines = new Map(all.map(({ path, text }) => [path, linesOf(text)]));
  const roles = new Map(
    all.map((file) => [file.path, selection.roles?.get(file.path) ?? guessRoles(file, lines.get(file.path)!, choices)]),
  );
  const testFiles = all.filter(({ path, kind }) => kind === "test" && roles.get(path)!.includes("test"));
  const shownPaths = new Set(
    choices.filter(({ shown }) => shown === "source").map(({ declaration }) => declaration.path),
  );
  const testFile = testFiles.find(({ path }) => shownPaths.has(path)) ?? testFiles[0];
  const fixed = {
    agentsFiles: findAgentsFiles(root, [...lines.keys()]),
    testCommand: testFile && testCommandFor(root, testFile),
    ...report,
  };
  // Under a tight limit the best test outlasts the weaker code.
  const byWorth = [...selection.files.slice(0, 3), ...selection.tests.slice(0, 1)];
  const listOrder = [...new Set([...byWorth, ...all])];
  const sources = new Map<Choice, LineRange[]>();

  function build(fileCount: number, leadCount: number): CodeResult {
    const listed = new Map<string, CodeFile>(
      listOrder.slice(0, fileCount).map(({ path }) => [path, { path, roles: roles.get(path)!, leads: [], blocks: [] }]),
    );
    for (const [path, own] of Map.groupBy(sources, ([{ declaration }]) => declaration.path)) {
      listed.get(path)!.blocks = joinRanges(lines.get(path)!, own.flatMap(([, ranges]) => ranges))
        .map(({ start, end }) => ({ start, end, text: lines.get(path)!.slice(start - 1, end).join("\n") }));
    }
    const present = choices.filter(({ declaration }) => listed.has(declaration.path));
    const leads = present.filter(({ declaration: { path, start, end }, shown }) =>
      shown !== "listed" && !listed.get(path)!.blocks.some((block) => block.start <= start && end <= block.end)
    );
    for (const { declaration: { path, name, start, end } } of leads.slice(0, leadCount)) {
      listed.get(path)!.leads.push({ name, start, end });
    }
    for (const file of listed.values()) file.leads.sort((a, b) => a.start - b.start);
    const among = (files: RankedFile[]): CodeFile[] => files.flatMap(({ path }) => listed.get(path) ?? []);
    const tests = among(selection.tests);
    return {
      files: among(selection.files),
      tests,
      declarations: present.filter(({ declaration }) => !tests.includes(listed.get(declaration.path)!))
        .slice(0, Math.max(LISTED_DECLARATIONS, fileCount * DECLARATIONS_PER_FILE))
        .map(({ declaration: { path, name, start, end }, probability }) => ({ path, name, start, end, probability })),
      ...fixed,
      omitted: {
        source: choices.filter((choice) => choice.shown === "source" && !sources.has(choice)).length,
        leads: Math.max(0, leads.length - leadCount),
        files: selection.files.length + tests.length - listed.size,
        tests: selection.tests.length - tests.length,
      },
      maxOutputBytes: budget.maxOutputBytes,
    };
  }

  const maxBytes = budget.maxOutputBytes || Infinity;
  const maxSourceBytes = budget.maxSourceBytes || Infinity;
  const sizeOf = (result: CodeResult): number => maxBytes === Infinity ? 0 : byteLength(budget.render(result));
  const bare = sizeOf(build(0, 0));
  const room = maxBytes - bare;
  let fileCount = mostThatFit(
    all.length,
    (count) => sizeOf(build(count, 0)) <= (count > 1 ? bare + room * SHARE.fileList : maxBytes),
  );
  const forLeads = Math.min(room * SHARE.leads, sizeOf(build(fileCount, Infinity)) - sizeOf(build(fileCount, 0)));

  const terms = new Set(termsOf(question));
  const isTest = (choice: Choice): boolean => roles.get(choice.declaration.path)!.includes("test");
  const wanted = choices.filter(({ declaration, shown }) =>
    shown === "source" && listOrder.findIndex(({ path }) => path === declaration.path) < fileCount
  );
  for (const choice of new Set([...wanted.slice(0, 2), ...wanted.filter(isTest).slice(0, 1), ...wanted])) {
    const share = choice === wanted[0] ? SHARE.best : isTest(choice) ? SHARE.test : SHARE.other;
    // A small limit is better spent on one whole declaration than on scraps of several.
    const usual = Math.max(room * share, Math.min(room / 2, 2000));
    for (const size of sources.size ? [usual] : [usual, Math.min(room / 4, maxSourceBytes)]) {
      const ranges = widen(lines.get(choice.declaration.path)!, choice.declaration, terms, size);
      if (!ranges.length) break;
      sources.set(choice, ranges);
      if (!budget.maxOutputBytes && !budget.maxSourceBytes) break;
      const result = build(fileCount, 0);
      if (sizeOf(result) <= maxBytes - forLeads && sourceBytes(result) <= maxSourceBytes) break;
      sources.delete(choice);
    }
  }

  const listedFirst = fileCount;
  fileCount += mostThatFit(
    all.length - listedFirst,
    (more) => sizeOf(build(listedFirst + more, 0)) <= maxBytes - forLeads,
  );
  return build(fileCount, mostThatFit(choices.length, (count) => sizeOf(build(fileCount, count)) <= maxBytes));
}

function sourceBytes({ files, tests }: CodeResult): number {
  return [...files, ...tests].flatMap(({ blocks }) => blocks).reduce((sum, { text }) => sum + byteLength(text) + 1, 0);
}

/** The largest count up to `most` that fits, or 0. */
function mostThatFit(most: number, fits: (count: number) => boolean): number {
  return pack(Array.from({ length: most }), { measure: ({ length }) => Number(!fits(length)), budget: 0 }).length;
}
