import { type Command, EXIT_INTERRUPTED } from "../cli/command.ts";
import { describeFlags, type FlagTable, type FlagValues, parseFlags } from "../cli/flags.ts";
import { usageError } from "../io/failure.ts";
import { print } from "../io/terminal.ts";
import { printable } from "../text/printable.ts";

/** The name that the executable was started under. */
export type Program = "jevfetch" | "jg";

interface Definition<Table extends FlagTable> {
  /** The command's name as typed, such as `jg auth`. */
  name: string;
  /** The help above the flags, and below them. */
  about: string;
  examples?: string;
  flags: Table;
  /** The one word that may follow the name, if any may. */
  action?: string;
  run(
    flags: FlagValues<Table>,
    context: { acts: boolean; signal: AbortSignal },
  ): Promise<number | void> | number | void;
}

/** A command with flags, help, and at most one fixed word for an argument. */
export function setupCommand<Table extends FlagTable>(definition: Definition<Table>): Command {
  const { name, about, examples, action } = definition;
  const table = { ...definition.flags, help: { type: "switch", short: "h", help: "Show this help." } } as const;
  return {
    async run(args, signal) {
      const { flags, words } = parseFlags(table, args);
      if (flags.help) {
        const usage = `Usage: ${name}${action ? ` [${action}]` : ""} [flags]`;
        say(usage, "", about, "", describeFlags(table), ...examples ? ["", "Examples:", examples] : []);
        return 0;
      }
      // The word is not repeated, as it may be a key.
      if (words.length > (action && words[0] === action ? 1 : 0)) {
        throw usageError(`${name} takes ${action ? `only the word "${action}"` : "flags only"}. Run ${name} --help.`);
      }
      return await definition.run(flags, { acts: words.length > 0, signal }) ?? 0;
    },
    exitCodeFor: (error) => (error as Error).name === "Interrupted" ? EXIT_INTERRUPTED : 1,
  };
}

/** Prints lines that may hold paths or a server's words. */
export function say(...lines: string[]): void {
  print(printable(lines.join("\n")) + "\n");
}
