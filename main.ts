/**
 * The `jevfetch` and `jg` commands. Run it; to call jevfetch from a program, import `mod.ts`.
 *
 * @module
 */
import type { CodeSearch } from "./lib/agent/mcp/search_code_tool.ts";
import type { Command } from "./lib/cli/command.ts";
import { runCommand } from "./lib/cli/run_command.ts";
import { commandArguments, exit, programName } from "./lib/io/process.ts";

const program = programName();

const searchCode: CodeSearch = async (...call) => (await import("./grep/text_for.ts")).textFor(...call);
const grep = async (): Promise<Command> => (await import("./grep/command.ts")).createCommand(program);
const readPage = async (): Promise<Command> => (await import("./lib/page/command.ts")).command;

const SHARED_COMMANDS: Record<string, () => Promise<Command>> = {
  auth: async () => (await import("./lib/agent/auth_command.ts")).createCommand({ program }),
  cache: async () => (await import("./lib/agent/cache_command.ts")).createCommand({ program }),
  doctor: async () => (await import("./lib/agent/doctor_command.ts")).createCommand({ program }),
  skill: async () => (await import("./lib/agent/skill_command.ts")).createCommand({ program }),
};

const COMMANDS = program === "jg" ? SHARED_COMMANDS : {
  ...SHARED_COMMANDS,
  grep,
  mcp: async () => (await import("./lib/agent/mcp_command.ts")).createCommand({ searchCode }),
  search: async () => (await import("./lib/search/command.ts")).command,
} as typeof SHARED_COMMANDS;

const [first, ...rest] = commandArguments;
await exit(
  Object.hasOwn(COMMANDS, first)
    ? await runCommand(await COMMANDS[first](), rest, program, `${program} ${first}`)
    : await runCommand(await (program === "jg" ? grep : readPage)(), commandArguments, program, program),
);
