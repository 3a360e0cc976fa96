import ignore from "ignore";
import { join, relative, sep } from "node:path";
import type { FolderEntry } from "../io/files.ts";
import { isSensitivePath } from "../io/sensitive.ts";
import { type Attribute, attributeOf, ATTRIBUTES_FILE, attributesAbove, withOwnAttributes } from "./git_attributes.ts";
import {
  IGNORE_FILES,
  type IgnoreRules,
  isIgnored,
  isTracked,
  NO_RULES,
  rulesAbove,
  rulesInside,
  withOwnRules,
} from "./ignore_rules.ts";
import { DEPENDENCY_FOLDERS, OUTPUT_FOLDERS, type SkipReason, type WalkPolicy } from "./policy.ts";
import { isLinkedWorkTree, repositoryAt } from "./repository.ts";
import type { Secondary } from "./secondary.ts";
import { isVendored } from "./vendored.ts";

/** A folder, and what it inherits from those above it. */
export interface Folder {
  /** From the root, ending in `/` unless it is empty. */
  prefix: string;
  rules: IgnoreRules;
  attributes: Attribute[];
  /** It is, or lies in, a folder whose name starts with a dot. */
  isHidden: boolean;
  secondary?: Secondary;
}

/** What a walk does with each folder and entry under one root. */
export interface FolderRules {
  top: Folder;
  /** Adds what a folder's own entries bring. Undefined if it is another work tree, which would repeat every file. */
  entered(folder: Folder, entries: FolderEntry[]): Folder | undefined;
  reasonToSkip(folder: Folder, entry: FolderEntry): SkipReason | undefined;
}

/** `ownFolders` are never entered. */
export function folderRules(root: string, ownFolders: string[], policy: WalkPolicy): FolderRules {
  const { exclude = [] } = policy, base = join(root, sep);
  const excluded = ignore({ ignoreCase: false, allowRelativePaths: true }).add(exclude);
  const ownPaths = ownFolders.map((folder) => relative(root, folder).replaceAll(sep, "/"));
  const inherited = rulesAbove(root);
  // Whoever names an ignored folder, a build or an installed package wants all of it, its `dist` too.
  const wantsOutput = !inherited || isInstalledOrBuilt(root, inherited);
  const rules = wantsOutput ? NO_RULES : inherited;
  return {
    top: { prefix: "", rules, attributes: attributesAbove(root, rules.prefix), isHidden: false },

    entered(folder, entries) {
      const { prefix, rules: { repository } } = folder, path = base + prefix;
      const hasFile = (name: string): boolean => entries.some((entry) => entry.name === name && entry.isFile);
      const hasGit = entries.some(({ name }) => name === ".git");
      if (hasGit && prefix && repository && !repository.isBare && isLinkedWorkTree(path)) return undefined;
      // Packages and virtual environments bring ignore files that hide all that was asked for.
      const obeyed = wantsOutput && !hasGit && !repository ? [] : IGNORE_FILES;
      const rules = withOwnRules(folder.rules, path, hasGit, obeyed.filter(hasFile));
      let attributes = rules.repository === repository ? folder.attributes : [];
      if (hasFile(ATTRIBUTES_FILE)) attributes = withOwnAttributes(attributes, path, rules.prefix);
      const isBuilt = !wantsOutput && /(?:^|\/)dist\/$/.test(prefix);
      const own = isVendored(prefix, entries) ? "vendored" : isBuilt ? "generated" : undefined;
      return { ...folder, rules, attributes, secondary: folder.secondary ?? own };
    },

    reasonToSkip({ prefix, rules, isHidden }, { name, isDirectory, isFile, isSymlink }) {
      const path = prefix + name;
      if (name === ".git" || isDirectory && ownPaths.includes(path)) return "protected";
      if (!policy.hidden && (isHidden || isHiddenName(name)) && !isTracked(rules, name)) return "hidden";
      if (!policy.includeSensitive && !isDirectory && isSensitivePath(base + path)) return "sensitive_name";
      if (isSymlink) return "symlink";
      if (!isDirectory && !isFile) return "special_file";
      if (isDirectory && !policy.includeDependencies) {
        const isDependency = DEPENDENCY_FOLDERS.has(name) || OUTPUT_FOLDERS.has(name) && !wantsOutput;
        if (isDependency && !isTracked(rules, name)) return "dependency";
      }
      if (!policy.noIgnore && isIgnored(rules, name, isDirectory)) return "ignored";
      if (exclude.length > 0 && excluded.ignores(isDirectory ? `${path}/` : path)) return "exclude_pattern";
    },
  };
}

export function subfolderOf({ prefix, rules, attributes, isHidden, secondary }: Folder, name: string): Folder {
  isHidden ||= isHiddenName(name);
  return { prefix: `${prefix}${name}/`, rules: rulesInside(rules, name), attributes, isHidden, secondary };
}

/** What a file's folders or `.gitattributes` say of it. */
export function secondaryIn({ attributes, rules, secondary }: Folder, name: string): Secondary | false | undefined {
  return attributeOf(attributes, rules.prefix, name) ?? secondary;
}

/** `.github` holds a project's own files, so a new workflow is found before git tracks it. */
function isHiddenName(name: string): boolean {
  return name.startsWith(".") && name !== ".github";
}

/** Whether the root lies in a dependency folder, or in output. The folders above a repository's top do not count. */
function isInstalledOrBuilt(root: string, { repository, prefix }: IgnoreRules): boolean {
  if (repositoryAt(root)) return false;
  const names = repository ? prefix.split("/") : root.split(sep);
  if (names.some((name) => DEPENDENCY_FOLDERS.has(name))) return true;
  return repository !== undefined && names.some((name) => OUTPUT_FOLDERS.has(name)) &&
    !repository.tracks(prefix.slice(0, -1));
}
