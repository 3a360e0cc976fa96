import type { FolderEntry } from "../io/files.ts";

const ALWAYS_VENDORED =
  /^(?:node_modules|bower_components|(?:site|dist)-packages|Pods|Carthage|Godeps|_vendor|vendored|c?extern|\.yarn|_?(?:third|3rd)[-_]?party)$/i;
/** Also words of a business, as in `app/controllers/vendor/`, so it takes a second sign. */
const MAYBE_VENDORED = /(?:^|\/)(?:vendors?|externals?|deps|dependencies)\/(?:[^/]+\/){0,3}$/i;
const UNDER_ASSETS = /(?:^|\/)(?:static|assets|public|wwwroot|web(?:app|root))\/(?:[^/]+\/){0,2}(?:vendors?|libs?)\/$/i;
const AT_TOP = /^(?:libs?\/)?vendor\/$/i;
const LICENCE = /^(?:(?:un)?licen[cs]e|copying)(?:[.-]|$)/i;
/** What Python, Go, Composer and Bundler put in the folders that they fill. */
const INSTALLED = new Set(["pyvenv.cfg", "modules.txt", "autoload.php", "bundle"]);
/** A Django application may be called `vendor`. */
const OWN_PACKAGE = new Set(["apps.py", "models.py", "views.py"]);

/** Whether a folder, named by its path from the root with a last `/`, holds a copy of other people's code. */
export function isVendored(folder: string, entries: FolderEntry[]): boolean {
  const name = folder.slice(folder.lastIndexOf("/", folder.length - 2) + 1, -1);
  if (ALWAYS_VENDORED.test(name) || UNDER_ASSETS.test(folder)) return true;
  if (/env|^vendor$/.test(name) && entries.some((entry) => INSTALLED.has(entry.name))) return true;
  if (AT_TOP.test(folder)) {
    return !entries.some((entry) => OWN_PACKAGE.has(entry.name));
  }
  return MAYBE_VENDORED.test(folder) && entries.some((entry) => LICENCE.test(entry.name));
}
