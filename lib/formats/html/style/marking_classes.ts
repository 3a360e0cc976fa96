const MEANINGFUL = /line-through|vertical-align:\s*su/g;
const LONGEST_RULE = 600;

/**
 * The classes that a style sheet strikes out, raises or lowers, each with its declarations. Word processors export such
 * text with no tag to tell. Only selectors of one class are read.
 */
export function* markingClasses(sheet: string): Generator<[name: string, declarations: string]> {
  for (const { index } of sheet.matchAll(MEANINGFUL)) {
    const before = sheet.slice(Math.max(0, index - LONGEST_RULE), index);
    const open = before.lastIndexOf("{");
    if (open < 0) continue;
    const selectors = before.slice(before.lastIndexOf("}", open) + 1, open);
    const declaration = sheet.slice(index, index + 30).split(/[;}]/)[0];
    for (const selector of selectors.split(",")) {
      const name = /^(?:span)?\.([\w-]+)$/.exec(selector.trim())?.[1];
      if (name) yield [name, declaration];
    }
  }
}
