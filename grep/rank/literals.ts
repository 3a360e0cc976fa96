import { LINK } from "./mentions.ts";

const MAX_LITERALS = 8;
const QUOTED =
  /(?<!\w)(?:"([^"\n]{3,200})"|'([^'\n]{3,200})'|`([^`\n]{3,200})`|“([^”\n]{3,200})”|「([^」\n]{2,200})」)(?!\w)/g;
const NAME = /(?<![\w./\\-])(?:--)?[A-Za-z_$][\w$]{0,80}(?:(?:\.|::|-)[A-Za-z_]\w{0,80}){0,8}(?![\w/\\])/g;
/** No prose has these. */
const WRITTEN_AS_CODE = /^--\w|[a-zA-Z\d]_+[a-zA-Z\d]|\w\w\.\w+\.\w\w|^[a-z][a-z\d]+[A-Z][a-z]/;
/** Prose has these too, as `GitHub` and `SQLite`. */
const PASCAL_CASE = /^[A-Z]\w*[a-z\d][A-Z]|^[A-Z]{2,}[a-z]{3}/;

/**
 * The identifiers and quoted messages of one line, which the tree may have as they are written. A name in PascalCase
 * counts only if the line `isTerse`, and so is about that name.
 */
export function literalsIn(line: string, isTerse: boolean): string[] {
  const isCode = (name: string): boolean => WRITTEN_AS_CODE.test(name) || isTerse && PASCAL_CASE.test(name);
  const quoted = Array.from(line.matchAll(QUOTED), (match) => match.slice(1).join("").trim().replace(/\(\)$/, ""));
  const names = (line.replace(LINK, " ").replace(QUOTED, " ").match(NAME) ?? []).flatMap((name) => {
    if (/^--|\..*\./.test(name)) return isCode(name) ? name : [];
    // Code seldom spells `Owner.some_method` whole.
    return name.split(/\.|::|-/).slice(-1).filter(isCode);
  });
  return [...new Set([...quoted, ...names])].filter((text) => /[\p{L}\p{N}]/u.test(text)).slice(0, MAX_LITERALS);
}
