import { join } from "node:path";
import { readEnv } from "../io/env.ts";
import { Failure } from "../io/failure.ts";
import { configHome, homeFolder, workingFolder } from "../io/folders.ts";

/** The project folder that most agents read skills from. */
const SHARED = ".agents";

/** Each agent's own folder, which holds `skills/`: in a project, and for the user. Named as in the `skills` CLI. */
const FOLDERS: Record<string, [string, () => string]> = {
  "claude-code": [".claude", () => readEnv("CLAUDE_CONFIG_DIR") ?? inHome(".claude")],
  "codex": [SHARED, () => inHome(SHARED)],
  "cline": [SHARED, () => inHome(SHARED)],
  "cursor": [SHARED, () => inHome(".cursor")],
  "gemini-cli": [SHARED, () => inHome(".gemini")],
  "github-copilot": [SHARED, () => inHome(".copilot")],
  "goose": [".goose", () => join(configHome() ?? inHome(".config"), "goose")],
  "kiro-cli": [".kiro", () => inHome(".kiro")],
  // It uses `~/.config` on Windows too.
  "opencode": [SHARED, () => join(readEnv("XDG_CONFIG_HOME") ?? inHome(".config"), "opencode")],
  "roo": [".roo", () => inHome(".roo")],
  "windsurf": [".windsurf", () => inHome(".codeium/windsurf")],
  "universal": [SHARED, () => inHome(SHARED)],
};

export const AGENTS: string[] = Object.keys(FOLDERS);

export function agentFolder(agent: string, global: boolean): string {
  const [inProject, forUser] = FOLDERS[agent];
  return global ? forUser() : join(workingFolder(), inProject);
}

export function inHome(name: string): string {
  const home = homeFolder();
  if (!home) throw new Failure("NoHome", "There is no home folder: set HOME.");
  return join(home, name);
}
