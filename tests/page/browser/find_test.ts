import assert from "node:assert/strict";
import { findBrowser } from "../../../lib/io/browser_find.ts";
import { folderWith } from "../../support/run.ts";

/** What `findBrowser` picks on this system, among `programs`, with variables in which `~` is their folder. */
function found(os, programs, variables) {
  const folder = folderWith(Object.fromEntries(programs.map((path) => [path, ""])));
  for (const path of programs) Deno.chmodSync(`${folder}/${path}`, path.endsWith(".txt") ? 0o644 : 0o755);
  const before = Deno.env.toObject();
  const unset = { JEVFETCH_CHROME: "", PLAYWRIGHT_BROWSERS_PATH: "", XDG_CACHE_HOME: "" };
  const changes = Object.entries({ ...unset, HOME: "~", PATH: "~/bin", ...variables });
  for (const [name, value] of changes) Deno.env.set(name, value.replace("~", folder));
  try {
    return findBrowser(os)?.replace(`${folder}/`, "");
  } finally {
    for (const [name] of changes) name in before ? Deno.env.set(name, before[name]) : Deno.env.delete(name);
  }
}

Deno.test("JEVFETCH_CHROME is a path or a name on PATH, and no other browser stands in for it", () => {
  const programs = ["bin/chromium", "bin/brave", "own/browser", "notes.txt"];
  assert.equal(found("linux", programs, { JEVFETCH_CHROME: "~/own/browser" }), "own/browser");
  assert.equal(found("linux", programs, { JEVFETCH_CHROME: "brave" }), "bin/brave");
  for (const wrong of ["~/missing", "~/own", "~/notes.txt"]) {
    assert.equal(found("linux", programs, { JEVFETCH_CHROME: wrong }), undefined);
  }
});

Deno.test("Playwright's newest headless shell comes before PATH", () => {
  const shells = ["999/chrome-linux/headless_shell", "1200/chrome-headless-shell-linux64/chrome-headless-shell"]
    .map((path) => `.cache/ms-playwright/chromium_headless_shell-${path}`);
  assert.equal(found("linux", [...shells, "bin/chromium"], {}), shells[1]);
  assert.equal(found("linux", ["bin/microsoft-edge"], {}), "bin/microsoft-edge");
});

Deno.test("the usual places on macOS and Windows are searched", () => {
  const mac = "Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  assert.ok(found("darwin", [mac], {}).endsWith(mac));
  const edge = "x86/Microsoft/Edge/Application/msedge.exe";
  assert.equal(found("windows", [edge], { "PROGRAMFILES(X86)": "~/x86" }), edge);
});
