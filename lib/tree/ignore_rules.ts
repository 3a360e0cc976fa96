import ignore, { type Ignore } from "ignore";
import { dirname, join, sep } from "node:path";
import { couldMatch } from "./could_match.ts";
import { readSettings } from "./read_settings.ts";
import { type Repository, repositoryAt } from "./repository.ts";

/** The rules of one ignore file. */
interface Layer {
  patterns: Ignore;
  couldMatch(folder: string, name: string): boolean;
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
  if (!hasGit && files.length === 0) return rules;
  const repository = hasGit ? repositoryAt(folder) : undefined;
  if (repository) rules = { ...NO_RULES, repository, layers: rules.layers.filter((layer) => !layer.isGits) };
  const layers = [...rules.layers];
  for (const path of [...repository?.excludeFiles ?? [], ...files.map((name) => join(folder, name))]) {
    const text = readSettings(path);
    if (!text) continue;
    const patterns = patternsOf(rules).add(text);
    layers.unshift({ patterns, couldMatch: couldMatch(text), prefix: "", isGits: path !== join(folder, ".ignore") });
  }
  return { ...rules, layers };
}

export function isTracked(rules: IgnoreRules, name: string): boolean {
  return rules.repository?.tracks(rules.prefix + name) ?? false;
}

export function isIgnored(rules: IgnoreRules, name: string, isFolder: boolean): boolean {
  const hiddenBy = hidingLayer(rules.layers, name, isFolder);
  if (hiddenBy && !hiddenBy.isGits) return true;
  if (!hiddenBy && !rules.trackedOnly) return false;
  return !isTracked(rules, name) ||
    hidingLayer(rules.layers.filter((layer) => !layer.isGits), name, isFolder) !== undefined;
}

/** The rules that a subfolder inherits. */
export function rulesInside(rules: IgnoreRules, name: string): IgnoreRules {
  return {
    repository: rules.repository,
    prefix: `${rules.prefix}${name}/`,
    trackedOnly: rules.trackedOnly || hidingLayer(rules.layers, name, true) !== undefined,
    layers: rules.layers.map((layer) => {
      const prefix = `${layer.prefix}${name}/`;
      let { patterns } = layer;
      // A layer that was overruled about this folder would otherwise go on hiding everything in it.
      if (hidingLayer([layer], name, true)) {
        patterns = patternsOf(rules).add(patterns).add([`!/${prefix.replace(/[\\*?[]/g, "\\$&")}`]);
      }
      return { ...layer, patterns, prefix };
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
    if (hidingLayer(rules.layers, name, true)) return undefined;
    rules = rulesInside(rules, name);
    folder = join(folder, name);
  }
  return rules;
}

function hidingLayer(layers: Layer[], name: string, isFolder: boolean): Layer | undefined {
  for (const layer of layers) {
    if (!layer.couldMatch(layer.prefix, name)) continue;
    const { ignored, unignored } = layer.patterns.test(layer.prefix + name + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored ? layer : undefined;
  }
}

function patternsOf(rules: IgnoreRules): Ignore {
  return ignore({ ignoreCase: rules.repository?.ignoreCase ?? false, allowRelativePaths: true });
}
