import { delimiter, join } from "node:path";
import { isWindows, readEnv } from "./env.ts";
import { Failure } from "./failure.ts";
import { fileInfo, listFolder } from "./files.ts";
import { homeFolder } from "./folders.ts";

const PROGRAM_NAMES = [
  "chrome-headless-shell",
  "google-chrome",
  "google-chrome-stable",
  "chromium",
  "chromium-browser",
  "chrome",
  "microsoft-edge",
  "microsoft-edge-stable",
  "msedge",
];

/**
 * The path of Chrome, Chromium or Edge. JEVFETCH_CHROME (a path, or a name on PATH) is the only one tried when it is
 * set. Playwright's headless shell comes first otherwise, since it starts fastest.
 */
export function findBrowser(os: string = Deno.build.os): string | undefined {
  const named = readEnv("JEVFETCH_CHROME");
  if (named) return (/[\\/]/.test(named) ? [named] : onPath(named)).find(isProgram);
  return [...playwrightShells(os), ...PROGRAM_NAMES.flatMap(onPath), ...usualPlaces(os)].find(isProgram);
}

/** Says why `findBrowser` found none, and what to do. */
export function missingBrowser(): Failure {
  const named = readEnv("JEVFETCH_CHROME");
  return new Failure(
    "NoBrowser",
    named
      ? `JEVFETCH_CHROME names ${named}, which is not a program.`
      : "No Chrome, Chromium or Edge was found; install one, or set JEVFETCH_CHROME to its path.",
  );
}

function onPath(name: string): string[] {
  // A relative entry would run a file from whatever folder the user is in.
  const folders = (readEnv("PATH") ?? "").split(delimiter).filter((folder) => /^([a-z]:)?[\\/]/i.test(folder));
  return folders.map((folder) => join(folder, isWindows ? name.replace(/(\.exe)?$/i, ".exe") : name));
}

function usualPlaces(os: string): string[] {
  if (os === "windows") {
    const programs = ["Google/Chrome/Application/chrome", "Chromium/Application/chrome"];
    return within(
      ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].map(readEnv),
      [...programs, "Microsoft/Edge/Application/msedge"].map((program) => `${program}.exe`),
    );
  }
  if (os === "darwin") {
    const apps = ["Google Chrome", "Chromium", "Microsoft Edge"];
    return within(["/", homeFolder()], apps.map((app) => `Applications/${app}.app/Contents/MacOS/${app}`));
  }
  return within(["/usr/bin", "/snap/bin", "/opt/google/chrome", "/opt/microsoft/msedge"], PROGRAM_NAMES);
}

/** Newest first. */
function playwrightShells(os: string): string[] {
  const cacheHome = os === "windows"
    ? [readEnv("LOCALAPPDATA")]
    : os === "darwin"
    ? within([homeFolder()], ["Library/Caches"])
    : [readEnv("XDG_CACHE_HOME"), ...within([homeFolder()], [".cache"])];
  const roots = [readEnv("PLAYWRIGHT_BROWSERS_PATH"), ...within(cacheHome, ["ms-playwright"])];
  const builds = roots.flatMap(children).filter((folder) => /chromium_headless_shell-\d+$/.test(folder))
    .sort((a, b) => Number(b.split("-").pop()) - Number(a.split("-").pop()));
  const names = ["chrome-headless-shell", "headless_shell"].map((name) => os === "windows" ? `${name}.exe` : name);
  return builds.flatMap((build) => within(children(build), names));
}

function within(folders: (string | undefined)[], names: string[]): string[] {
  return names.flatMap((name) => folders.flatMap((folder) => folder ? [join(folder, name)] : []));
}

// A place that is missing or may not be read just holds no browser.

function children(folder: string | undefined): string[] {
  try {
    return folder ? listFolder(folder).map(({ name }) => join(folder, name)) : [];
  } catch {
    return [];
  }
}

function isProgram(path: string): boolean {
  try {
    const info = fileInfo(path);
    return info?.isFile === true && (isWindows || (info.mode! & 0o111) !== 0);
  } catch {
    return false;
  }
}
