import ignore, { type Ignore } from "ignore";
import { dirname, join, sep } from "node:path";
import { readSettings } from "./read_settings.ts";
import { type Repository, repositoryAt } from "./repository.ts";

/** The rules of one ignore file. */
interface Layer {
  patterns: Ignore;
  /** The way from the folder that the patterns start at to the current one, ending in `/` unless it is empty. */
  prefix: string;
  /** Git's rules never hide a tracked file; those of `.ignore` do. */
  isGits: boolean;
}

/** The ignore rules in force in one folder. */
export interface IgnoreRules {
  /** The strongest first. */
  layers: Layer[];
  repository?: Repository;
  /** The way from the top of the work tree to this folder. */
  prefix: string;
  /** Git ignores this folder, which is walked only for the files that it tracks. */
  trackedOnly: boolean;
}

export const NO_RULES: IgnoreRules = { layers: [], prefix: "", trackedOnly: false };
export const IGNORE_FILES: readonly string[] = [".gitignore", ".ignore"];

/** Adds what a folder itself brings: a repository that starts there, and those of `IGNORE_FILES` that are named. */
export function withOwnRules(
  rules: IgnoreRules,
  folder: string,
  hasGit: boolean,
  files: readonly string[],
): IgnoreRules {
  const repository = hasGit ? repositoryAt(folder) : undefined;
  if (repository) rules = { ...NO_RULES, repository, layers: rules.layers.filter((layer) => !layer.isGits) };
  const layers = [...rules.layers];
  for (const path of [...repository?.excludeFiles ?? [], ...files.map((name) => join(folder, name))]) {
    const text = readSettings(path);
    if (!text) continue;
    const patterns = patternsOf(rules).add(text);
    layers.unshift({ patterns, prefix: "", isGits: path !== join(folder, ".ignore") });
  }
  return { ...rules, layers };
}

export function isTracked(rules: IgnoreRules, name: string): boolean {
  return rules.repository?.tracks(rules.prefix + name) ?? false;
}

export function isIgnored(rules: IgnoreRules, name: string, isFolder: boolean): boolean {
  const entry = isFolder ? `${name}/` : name;
  const hiddenBy = hidingLayer(rules.layers, entry);
  if (hiddenBy && !hiddenBy.isGits) return true;
  if (!hiddenBy && !rules.trackedOnly) return false;
  return !isTracked(rules, name) || hidingLayer(rules.layers.filter((layer) => !layer.isGits), entry) !== undefined;
}

/** The rules that a subfolder inherits. */
export function rulesInside(rules: IgnoreRules, name: string): IgnoreRules {
  return {
    repository: rules.repository,
    prefix: `${rules.prefix}${name}/`,
    trackedOnly: rules.trackedOnly || hidingLayer(rules.layers, `${name}/`) !== undefined,
    layers: rules.layers.map(({ patterns, prefix, isGits }) => {
      prefix += `${name}/`;
      // A layer that was overruled about this folder would otherwise go on hiding everything in it.
      if (patterns.ignores(prefix)) {
        patterns = patternsOf(rules).add(patterns).add([`!/${prefix.replace(/[\\*?[]/g, "\\$&")}`]);
      }
      return { patterns, prefix, isGits };
    }),
  };
}

/** The rules that `root` inherits from the folders above it in its work tree; undefined if they hide it. */
export function rulesAbove(root: string): IgnoreRules | undefined {
  let top = root;
  for (; !repositoryAt(top); top = dirname(top)) if (top === dirname(top)) return NO_RULES;
  let rules = NO_RULES, folder = top;
  for (const name of root.slice(top.length).split(sep).filter(Boolean)) {
    rules = withOwnRules(rules, folder, folder === top, IGNORE_FILES);
    if (hidingLayer(rules.layers, `${name}/`)) return undefined;
    rules = rulesInside(rules, name);
    folder = join(folder, name);
  }
  return rules;
}

function hidingLayer(layers: Layer[], entry: string): Layer | undefined {
  for (const layer of layers) {
    const { ignored, unignored } = layer.patterns.test(layer.prefix + entry);
    if (ignored || unignored) return ignored ? layer : undefined;
  }
}

function patternsOf(rules: IgnoreRules): Ignore {
  return ignore({ ignoreCase: rules.repository?.ignoreCase ?? false, allowRelativePaths: true });
}
