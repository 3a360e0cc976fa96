import ignore, { type Ignore } from "ignore";
import { join } from "node:path";
import { couldMatch } from "./could_match.ts";
import { readSettings } from "./read_settings.ts";

/** One setting of `linguist-generated` or `linguist-vendored` in a `.gitattributes` file. */
export interface Attribute {
  /** The folder of that file, from the top of the work tree, ending in `/` unless it is empty. */
  folder: string;
  couldMatch(folder: string, name: string): boolean;
  pattern: Ignore;
  name: "generated" | "vendored";
  isSet: boolean;
}

export const ATTRIBUTES_FILE = ".gitattributes";
const LINE = /^[ \t]*(?:"([^"\n]+)"|([^#\s]\S*))([ \t].*linguist-.*)/gm;
const SETTING = /\s([-!]?)linguist-(generated|vendored)(?:=(\S+))?(?!\S)/g;

/** Puts the settings of the folder at `path`, which is `folder` from the top, before the weaker `inherited` ones. */
export function withOwnAttributes(inherited: Attribute[], path: string, folder: string): Attribute[] {
  const lines = readSettings(join(path, ATTRIBUTES_FILE))?.matchAll(LINE) ?? [];
  const own = [...lines].flatMap(([, quoted, bare, settings]) =>
    [...settings.matchAll(SETTING)].map(([, unset, name, value]): Attribute => {
      const glob = quoted ?? bare;
      return {
        folder,
        // People write `dist/*` and `dist` for all that is below it, so the pattern may match any folder on the way.
        couldMatch: /\*\.\w+$/.test(glob) ? couldMatch(glob) : () => true,
        pattern: ignore({ ignoreCase: false, allowRelativePaths: true }).add(glob),
        name: name as Attribute["name"],
        isSet: !unset && value !== "false",
      };
    })
  );
  return [...own.reverse(), ...inherited];
}

/** The settings that `root` inherits. `prefix` is the way to it from the top of its work tree. */
export function attributesAbove(root: string, prefix: string): Attribute[] {
  const names = prefix.split("/").slice(0, -1);
  let attributes: Attribute[] = [], folder = "";
  for (const [depth, name] of names.entries()) {
    attributes = withOwnAttributes(attributes, join(root, "../".repeat(names.length - depth)), folder);
    folder += `${name}/`;
  }
  return attributes;
}

/** The attribute that is set on a file in `folder`; false if the only ones that match it are unset. */
export function attributeOf(
  attributes: Attribute[],
  folder: string,
  name: string,
): Attribute["name"] | false | undefined {
  let unset: Attribute["name"] | undefined;
  for (const attribute of attributes) {
    const below = folder.slice(attribute.folder.length);
    if (attribute.name === unset || !attribute.couldMatch(below, name) || !attribute.pattern.ignores(below + name)) {
      continue;
    }
    if (attribute.isSet) return attribute.name;
    if (unset) break;
    unset = attribute.name;
  }
  return unset && false;
}
