import { pack } from "../../lib/pack/pack.ts";
import { remembering } from "../../lib/text/remembering.ts";
import { byteLength } from "../../lib/text/size.ts";
import type { CodeResult, SearchReport } from "../result.ts";
import { findAgentsFiles } from "../select/agents_files.ts";
import { guessRoles } from "../select/roles.ts";
import { testCommandFor } from "../select/test_command.ts";
import { assemble } from "./assemble.ts";
import { omittedFrom } from "./omitted.ts";
import { type Material, type Part, plan } from "./plan.ts";
import { wholePacket } from "./render.ts";
import { guessedNotes } from "./walk_report.ts";

/** All that a search found. */
export interface Found
  extends Pick<Material, "selection" | "matched" | "isJudged" | "isListing" | "isLookUp" | "listedFiles"> {
  root: string;
  /** The size that the text packet aims at. It decides what the JSON holds too. */
  packetBytes: number;
  /** The test files that use the code found. */
  testPaths: string[];
  /** How many exact matches each file of the tree has. */
  exactCounts: Map<string, number>;
}

/** What a result must fit. */
export interface Budget {
  /** The limit on `render`'s output. */
  maxOutputBytes: number;
  maxSourceBytes: number;
  /** The number of files that was asked for. */
  limit?: number;
  render(result: CodeResult): string;
}

const MAX_SKIPS = 8;

/** Turns what was found into a result that fits. What does not fit is counted. */
export function fit(found: Found, report: SearchReport, budget: Budget): CodeResult {
  const { root, selection, packetBytes } = found, { choices } = selection;
  const { maxOutputBytes, maxSourceBytes } = budget;
  const files = new Map([...selection.files, ...selection.tests, ...found.matched].map((file) => [file.path, file]));
  const material: Material = {
    ...found,
    fileOf: (path) => files.get(path)!,
    linesOf: (path) => files.get(path)!.lines,
    // The largest block takes three quarters of the room.
    room: Math.min(packetBytes, maxSourceBytes * 1.3),
  };
  const roles = remembering(
    Infinity,
    (path) => selection.roles?.get(path) ?? guessRoles(files.get(path)!, material.linesOf(path), choices),
  );
  const testCommand = remembering(Infinity, (path) => testCommandFor(root, files.get(path)!) ?? "");
  const agentsFiles = findAgentsFiles(root, [...files.keys()]);

  const planned = plan(material);

  function resultOf(parts: Part[]): CodeResult {
    const contents = assemble(parts, material, ({ path }) => roles(path));
    const chosen = new Set(parts), shown = [...contents.files, ...contents.tests];
    const test = [
      ...contents.files.filter(({ path }, at) => at === 0 || found.testPaths.includes(path)),
      ...contents.tests,
    ].find(({ roles }) => roles.includes("test"));
    return {
      ...contents,
      agentsFiles: agentsFiles.filter((name) =>
        name === "AGENTS.md" || shown.some(({ path }) => path.startsWith(name.replace(/[^/]*$/, "")))
      ),
      testCommand: test && testCommand(test.path) || undefined,
      ...report,
      notes: [...report.notes, ...guessedNotes(shown.map(({ path }) => files.get(path)!))],
      omitted: omittedFrom(contents, planned.filter((part) => !chosen.has(part)), found.exactCounts, material),
      maxOutputBytes: Number.isFinite(maxOutputBytes) ? maxOutputBytes : 0,
      limit: budget.limit,
    };
  }

  /** The share of the tightest limit that these parts take. */
  function load(parts: Part[]): number {
    const result = resultOf(parts), packet = byteLength(wholePacket(result));
    const output = budget.render === wholePacket ? packet : byteLength(budget.render(result));
    const source = [...[...result.files, ...result.tests].flatMap(({ blocks }) => blocks), ...result.matches]
      .reduce((sum, { text }) => sum + byteLength(text) + 1, 0);
    return Math.max(packet / packetBytes, output / maxOutputBytes, source / maxSourceBytes);
  }

  const isLimited = Math.min(packetBytes, maxSourceBytes) < Infinity;
  return resultOf(pack(planned, { measure: load, budget: isLimited ? 1 : Infinity, skips: MAX_SKIPS, guess: 16 }));
}
