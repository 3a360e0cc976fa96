/** For each word of the lists, the bits of the lists that have it. */
export function bitsByWord<Name extends string>(
  bits: Record<Name, number>,
  lists: Partial<Record<NoInfer<Name>, string>>,
): Map<string, number> {
  const byWord = new Map<string, number>();
  for (const [name, list] of Object.entries(lists) as [Name, string][]) {
    for (const word of list.split(/\s+/)) byWord.set(word, (byWord.get(word) ?? 0) | bits[name]);
  }
  return byWord;
}

/** A name in lower case, with its words joined by `-`. */
export function hyphenated(name: string): string {
  return /[A-Z_]|--/.test(name) ? name.replace(/([a-z])([A-Z])/g, "$1-$2").replace(/[_-]+/g, "-").toLowerCase() : name;
}

/** Joins the bits of each name in a `class` attribute. Pages repeat their names, so each is looked at once. */
export function byClassNames(bitsOf: (name: string) => number): (names: string) => number {
  const known = new Map<string, number>();
  return function ofNames(names): number {
    let bits = names === "" ? 0 : known.get(names);
    if (bits !== undefined) return bits;
    bits = /\s/.test(names) ? names.split(/\s+/).reduce((all, name) => all | ofNames(name), 0) : bitsOf(names);
    known.set(names, bits);
    return bits;
  };
}
