import { join, resolve } from "node:path";
import type { Command } from "../cli/command.ts";
import { projectFile } from "../io/assets.ts";
import { messageOf, usageError } from "../io/failure.ts";
import { fileInfo, readIfPresent, realPath, writeAtomically } from "../io/files.ts";
import { askAtTerminal } from "../io/prompt.ts";
import { isTerminal } from "../io/terminal.ts";
import { decodeText } from "../text/decode.ts";
import { agentFolder, AGENTS } from "./agents.ts";
import { claudeRules } from "./claude_rules.ts";
import { codexNetwork } from "./codex_network.ts";
import type { ConfigChange } from "./config_change.ts";
import { linkPrograms } from "./link_programs.ts";
import { type Program, say, setupCommand } from "./setup_command.ts";

const SKILLS = ["jevfetch", "jevgrep"];
const USUAL_AGENTS = ["claude-code", "codex"];
const CONFIG_CHANGES: Record<string, (global: boolean) => ConfigChange> = {
  "claude-code": claudeRules,
  "codex": codexNetwork,
};

/** `skill`: sets an agent up to use the executable. */
export function createCommand({ program }: { program: Program }): Command {
  return setupCommand({
    name: `${program} skill`,
    about: [
      "Writes the skills that teach an agent to use jevfetch and jg, and links jg beside the executable.",
      "It shows the settings that the agent needs, and changes a settings file only after a yes at a terminal.",
      `Agents: ${AGENTS.join(", ")}.`,
    ].join("\n"),
    examples: `  ${program} skill\n  ${program} skill --agent claude-code --global`,
    flags: {
      agent: { type: "texts", short: "a", value: "NAME", help: "May be repeated. Default: claude-code and codex." },
      global: { type: "switch", short: "g", help: "For all your projects, in place of this one." },
      dir: { type: "text", value: "FOLDER", help: "Write into this skills folder, for any other agent." },
      yes: { type: "switch", short: "y", help: "Ask nothing, and so change no settings file." },
    },
    async run({ dir, global = false, yes, agent = dir ? [] : USUAL_AGENTS }) {
      const unknown = agent.find((name) => !AGENTS.includes(name));
      if (unknown !== undefined) {
        throw usageError(
          `${JSON.stringify(unknown)} is not one of ${AGENTS.join(", ")}. For another agent, use --dir.`,
        );
      }
      const folders = agent.map((name) => join(agentFolder(name, global), "skills")).concat(dir ? resolve(dir) : []);
      for (const name of SKILLS) {
        const content = await projectFile(`skills/${name}/SKILL.md`);
        for (const folder of new Set(folders)) writeSkill(join(folder, name, "SKILL.md"), content);
      }
      linkPrograms().forEach((note) => say(note));
      for (const name of new Set(agent)) {
        const change = CONFIG_CHANGES[name]?.(global);
        if (change) await offer(change, !yes && isTerminal("stdin") && isTerminal("stdout"));
      }
    },
  });
}

function writeSkill(path: string, content: Uint8Array): void {
  const present = readIfPresent(path);
  if (present && decodeText(present) === decodeText(content)) return say(`Up to date: ${path}`);
  // The user may have edited it.
  const copy = present && unusedName(`${path}.old`);
  if (copy) writeAtomically(copy, present, 0o644);
  writeAtomically(path, content, 0o644);
  say(`Wrote ${path}${copy ? ` (the earlier text is in ${copy})` : ""}`);
}

function unusedName(path: string): string {
  let name = path;
  for (let number = 2; fileInfo(name, false); number++) name = `${path}${number}`;
  return name;
}

async function offer({ file, why, snippetFor, addTo }: ConfigChange, canAsk: boolean): Promise<void> {
  const read = (): string => decodeText(readIfPresent(file) ?? new Uint8Array());
  let text = "";
  const show = (): void => say("", why, `In ${file}:`, "", snippetFor(text), "");
  try {
    text = read();
    if (addTo(text) === text) return say(`Already set: ${file}`);
  } catch (error) {
    show();
    return say(`Add this yourself. The file was left alone: ${messageOf(error)}.`);
  }
  show();
  if (!canAsk || !/^y(es)?$/i.test(await askAtTerminal("Add this now? [y/N] "))) return say(`Not changed: ${file}`);
  // The file may be a link into the user's own dotfiles, and may have changed while we waited.
  const info = fileInfo(file);
  writeAtomically(info ? realPath(file) : file, addTo(read()), (info?.mode ?? 0o644) & 0o777);
  say(`Changed ${file}`);
}
