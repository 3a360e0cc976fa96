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

/** Joins the bits of each of an element's `classes`. Pages repeat their names, so each is looked at once. */
export function byClassNames(bitsOf: (name: string) => number): (classes: readonly string[]) => number {
  const ofName = new Map<string, number>(), ofList = new Map<readonly string[], number>();
  return (classes) => {
    let bits = classes.length === 0 ? 0 : ofList.get(classes);
    if (bits !== undefined) return bits;
    bits = 0;
    for (let at = 0; at < classes.length; at++) {
      const name = classes[at];
      let own = ofName.get(name);
      if (own === undefined) ofName.set(name, own = bitsOf(name));
      bits |= own;
    }
    ofList.set(classes, bits);
    return bits;
  };
}
