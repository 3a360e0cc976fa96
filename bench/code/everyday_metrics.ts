import type { Everyday } from "./cases.ts";

/** The lines that an output prints with their numbers, as `line path`: all of them, and those of source blocks. */
export interface Printed {
  lines: Set<string>;
  inBlocks: Set<string>;
}

/** Reads the text of a packet, as an agent would. */
export function printedByJg(packet: string): Printed {
  const printed: Printed = { lines: new Set(), inBlocks: new Set() };
  let path = "", isBlock = false;
  for (const line of packet.split("\n")) {
    const heading = /^(Source block|Matches in) ("(?:[^"\\]|\\.)*")/.exec(line), number = /^(\d+): /.exec(line)?.[1];
    if (heading) [path, isBlock] = [JSON.parse(heading[2]), heading[1] === "Source block"];
    if (number) printed.lines.add(`${number} ${path}`);
    if (number && isBlock) printed.inBlocks.add(`${number} ${path}`);
  }
  return printed;
}

export function printedByRipgrep(output: string): Printed {
  const lines = Array.from(output.matchAll(/^(?:\.\/)?(.+?):(\d+):/gm), ([, path, line]) => `${line} ${path}`);
  return { lines: new Set(lines), inBlocks: new Set() };
}

/** Whether there is a line of every need. */
export function meetsNeeds({ answers }: Everyday, lines: Set<string>): boolean {
  return answers.every((need) => need.some(({ path, line }) => lines.has(`${line} ${path}`)));
}
