import { parseArgs } from "node:util";
import { usageError } from "../io/failure.ts";

/** One flag, defined once for both the parser and the help. */
export interface Flag {
  /** `count` is a whole number, `number` may have a fraction, `texts` may be repeated. */
  type: "switch" | "text" | "texts" | "count" | "number";
  help: string;
  short?: string;
  /** What the help calls the value, such as `N` or `URL`. */
  value?: string;
  choices?: readonly string[];
  /** The least value of a `count` or `number`; 0 unless given. */
  min?: number;
}

export type FlagTable = Record<string, Flag>;

type ValueOf<F extends Flag> = F extends { choices: readonly (infer Choice)[] } ? Choice
  : { switch: boolean; text: string; texts: string[]; count: number; number: number }[F["type"]];

export type FlagValues<Table extends FlagTable> = { [Name in keyof Table]?: ValueOf<Table[Name]> };

/** Parses arguments by a table. Flags may come anywhere and are spelled in full; `--` ends them. */
export function parseFlags<Table extends FlagTable>(
  table: Table,
  args: string[],
): { flags: FlagValues<Table>; words: string[] } {
  const options = Object.fromEntries(
    Object.entries(table).map(([name, { type, short }]) => [
      name,
      { type: type === "switch" ? "boolean" as const : "string" as const, ...short && { short } },
    ]),
  );
  const flags: Record<string, boolean | string | number | string[]> = {};
  const words: string[] = [];
  let lastSentence = -1;
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === "positional") words.push(token.value);
    if (token.kind !== "option" || token.index === lastSentence) continue;
    // A question may start with a flag's name: "--force: what does it do?"
    if (/^[^=]*\s/.test(args[token.index])) {
      words.push(args[lastSentence = token.index]);
      continue;
    }
    if (!Object.hasOwn(table, token.name)) throw usageError(`Unknown flag ${token.rawName}.`);
    const value = valueOf(table[token.name], token.rawName, token.value);
    flags[token.name] = table[token.name].type === "texts"
      ? [...flags[token.name] as string[] ?? [], value as string]
      : value;
  }
  return { flags: flags as FlagValues<Table>, words };
}

function valueOf(flag: Flag, name: string, written: string | undefined): boolean | string | number {
  if (flag.type === "switch") {
    if (written !== undefined) throw usageError(`${name} takes no value.`);
    return true;
  }
  if (written === undefined) throw usageError(`${name} needs a value.`);
  if (flag.choices && !flag.choices.includes(written)) {
    throw usageError(`${name} takes one of ${flag.choices.join(", ")}; not ${JSON.stringify(written)}.`);
  }
  if (flag.type === "text" || flag.type === "texts") return written;
  const [form, noun] = flag.type === "count" ? [/^\d+$/, "a whole number"] : [/^(\d+\.?\d*|\.\d+)$/, "a number"];
  const min = flag.min ?? 0;
  if (!form.test(written) || Number(written) < min) {
    throw usageError(`${name} takes ${noun} of at least ${min}; not ${JSON.stringify(written)}.`);
  }
  return Number(written);
}

/** The table as aligned help lines. */
export function describeFlags(table: FlagTable): string {
  const rows = Object.entries(table).map(([name, flag]) => {
    const value = flag.type === "switch" ? "" : " " + (flag.value ?? flag.choices?.join("|") ?? "N");
    return [`${flag.short ? `-${flag.short}, ` : ""}--${name}${value}`, flag.help];
  });
  const width = Math.max(...rows.map(([usage]) => usage.length));
  return rows.map(([usage, help]) => `  ${usage.padEnd(width)}  ${help}`).join("\n");
}
