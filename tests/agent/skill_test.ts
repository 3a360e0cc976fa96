import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync } from "node:fs";
import { claudeRules } from "../../lib/agent/claude_rules.ts";
import { codexNetwork } from "../../lib/agent/codex_network.ts";
import { testNeeding } from "../support/needs.ts";
import { commandLine, folderWith, freshEnv, projectFolder, run } from "../support/run.ts";
import { hasTerminal, runAtTerminal } from "./terminal.ts";

const read = (path) => readFileSync(path, "utf8");

Deno.test("skills are written for the project, and without a terminal no setting is changed", async () => {
  const [cwd, env] = [folderWith({ ".claude/skills/jevfetch/SKILL.md": "my own notes" }), freshEnv()];
  const { code, stdout } = await run(["skill", "--yes"], { cwd, env, stdin: "y\ny\n" });
  assert.equal(code, 0);
  for (const path of ["skills/jevfetch/SKILL.md", "skills/jevgrep/SKILL.md"]) {
    for (const agent of [".claude", ".agents"]) {
      assert.equal(read(`${cwd}/${agent}/${path}`), read(projectFolder + path));
    }
  }
  assert.equal(read(`${cwd}/.claude/skills/jevfetch/SKILL.md.old`), "my own notes");
  assert.match(stdout, /"Bash\(jevfetch:\*\)"[^]*"Bash\(jg auth:\*\)"[^]*network_access = true/);
  assert.ok(!existsSync(`${cwd}/.claude/settings.json`) && !existsSync(`${env.HOME}/.codex`));
  assert.doesNotMatch((await run(["skill"], { cwd, env })).stdout, /Wrote/);
});

Deno.test("--global, --agent and --dir choose the folders", async () => {
  const [cwd, env] = [folderWith(), freshEnv({ JEVFETCH_PROGRAM: "jg" })];
  await run(["skill", "--agent", "codex", "--agent", "cursor", "--global", "--dir", "mine"], { cwd, env });
  for (const folder of [`${env.HOME}/.agents/skills`, `${env.HOME}/.cursor/skills`, `${cwd}/mine`]) {
    assert.ok(existsSync(`${folder}/jevgrep/SKILL.md`), folder);
  }
  const unknown = await run(["skill", "--agent", "../x"], { cwd, env });
  assert.deepEqual([unknown.code, /use --dir/.test(unknown.stderr)], [1, true]);
});

testNeeding(
  "python3",
  hasTerminal,
  "a yes at a terminal adds the rules and keeps the rest; a no changes nothing",
  async () => {
    const before = '{\r\n\t"model": "é",\r\n\t"permissions": {"allow": ["Bash(ls:*)"]}\r\n}';
    const cwd = folderWith({ "dotfiles/settings.json": "\ufeff" + before, ".claude/other": "" });
    Deno.chmodSync(`${cwd}/dotfiles/settings.json`, 0o600);
    Deno.symlinkSync("../dotfiles/settings.json", `${cwd}/.claude/settings.json`);
    const env = freshEnv();
    const { code } = await runAtTerminal(["skill"], [["[y/N]", "y\r"], ["[y/N]", "\r"]], { cwd, env });
    assert.equal(code, 0);
    const after = read(`${cwd}/dotfiles/settings.json`);
    assert.ok(after.startsWith('{\r\n\t"model": "é",\r\n'));
    assert.deepEqual(JSON.parse(after).permissions.allow, ["Bash(ls:*)", "Bash(jevfetch:*)", "Bash(jg:*)"]);
    assert.equal(statSync(`${cwd}/dotfiles/settings.json`).mode & 0o777, 0o600);
    assert.ok(!existsSync(`${env.HOME}/.codex/config.toml`));
  },
);

Deno.test("a settings file that does not parse is left alone", async () => {
  const cwd = folderWith({ ".claude/settings.json": '{"env": {"KEY": sk-1}}' });
  const { code, stdout } = await run(["skill", "-a", "claude-code"], { cwd });
  assert.deepEqual([code, /left alone: it does not parse/.test(stdout), stdout.includes("sk-1")], [0, true, false]);
});

Deno.test("Claude Code's rules are inserted, and nothing else is rewritten", () => {
  const { addTo, snippetFor } = claudeRules(false);
  const snippet = snippetFor("");
  assert.equal(addTo(""), `${snippet}\n`);
  const { permissions } = JSON.parse(snippet);
  const [allow, deny] = [permissions.allow, permissions.deny].map((rules) => rules.map((rule) => `"${rule}"`));
  const odd = String.raw`"2": 12345678901234567890, "1": [1.0,  "\u00e9"]`;
  const cases = [
    [`{${odd}}`, `{${odd}, "permissions":{"allow":[${allow.join(", ")}], "deny":[${deny.join(", ")}]}}`],
    [
      `{\r\n\t${odd},\r\n\r\n\t"permissions": {\r\n\t\t"allow": ["Read", ${allow[1]}]\r\n\t}\r\n}`,
      `{\r\n\t${odd},\r\n\r\n\t"permissions": {\r\n\t\t"allow": ["Read", ${allow[1]}, ${allow[0]}],\r\n` +
      `\t\t"deny": [\r\n\t\t\t${deny.join(",\r\n\t\t\t")}\r\n\t\t]\r\n\t}\r\n}`,
    ],
  ];
  for (const [before, after] of cases) assert.deepEqual([addTo(before), addTo(after)], [after, after]);
  for (
    const text of ['{"permissions": {}, "permissions": {}}', '{"permissions": null}', '{"permissions": {"deny": null}}']
  ) {
    assert.throws(() => addTo(text), { name: "BadSettings" });
  }
});

Deno.test("Codex's setting is added in place, with comments kept", () => {
  const { addTo } = codexNetwork();
  const [table, on] = ["[sandbox_workspace_write]", "network_access = true"];
  const cases = [
    ["", `${table}\n${on}\n`],
    ['model = "x" # mine', `model = "x" # mine\n${table}\n${on}\n`],
    [`${table} # c\r\nroots = []\r\n[b]\r\n`, `${table} # c\r\n${on}\r\nroots = []\r\n[b]\r\n`],
    [`[a]\nnetwork_access = false\n${table}\nnetwork_access = false`, `[a]\nnetwork_access = false\n${table}\n${on}`],
    [`sandbox_workspace_write.${on}`, `sandbox_workspace_write.${on}`],
  ];
  for (const [before, after] of cases) assert.equal(addTo(before), after);
  assert.throws(() => addTo("sandbox_workspace_write = { roots = [] }"), /another form/);
});

Deno.test("on Windows, each of Claude Code's rules has a twin for PowerShell", () => {
  const { allow, deny } = JSON.parse(claudeRules(false, true).addTo("")).permissions;
  assert.deepEqual(allow, ["Bash(jevfetch:*)", "Bash(jg:*)", "PowerShell(jevfetch:*)", "PowerShell(jg:*)"]);
  assert.deepEqual(deny.slice(4), deny.slice(0, 4).map((rule) => rule.replace("Bash", "PowerShell")));
});

Deno.test("with default_permissions, it is Codex's profile that must allow the network", async () => {
  const { addTo, snippetFor } = codexNetwork();
  const ignored = "[sandbox_workspace_write]\nnetwork_access = true\n";
  const mine = `default_permissions = "my own"\n${ignored}[permissions."my own"]\nextends = "base"\n`;
  const on = (name, value = true) => `[permissions.${name}.network]\nenabled = ${value}\n`;
  assert.equal(addTo(mine), `${mine}\n${on('"my own"')}`);
  assert.equal(addTo(mine + on('"my own"', false) + on("base")), mine + on('"my own"') + on("base"));
  const builtIn = `default_permissions = ":workspace"\n${ignored}`;
  for (const open of [mine + on("base"), 'default_permissions = ":danger-full-access"', snippetFor(builtIn)]) {
    assert.equal(addTo(open), open);
  }
  const env = freshEnv({ CODEX_HOME: folderWith({ "config.toml": builtIn }) });
  const { stdout } = await run(["skill", "--agent", "codex"], { env });
  assert.match(stdout, /extends = ":workspace"[^]*enabled = true[^]*Add this yourself/);
});

Deno.test("the executable links jg beside itself; from source it says that it did not", async () => {
  if (commandLine().length > 1) return assert.match((await run(["skill"])).stdout, /no jg link was made/);
  const folder = folderWith();
  Deno.copyFileSync(commandLine()[0], `${folder}/jevfetch`);
  assert.match((await run(["skill"], { command: [`${folder}/jevfetch`] })).stdout, /Linked .*\/jg\n/);
  assert.match((await run(["auth", "--help"], { command: [`${folder}/jg`] })).stdout, /^Usage: jg auth/);
});
