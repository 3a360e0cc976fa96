/** What a line must hold to match: a run of word characters, all of several things, or any of them. */
export type Requirement = string | { all: Requirement[] } | { any: Requirement[] };

/** One token of RE2's syntax. */
const TOKEN = new RegExp(
  [
    /\\Q.*?(?:\\E|$)/,
    /\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\\d+|\\./,
    /\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]/,
    /\(\?[^:)>]*[:)>]/,
    /(?:[*+?]|\{\d+(?:,\d*)?\})\??/,
    /./,
  ].map(({ source }) => source).join("|"),
  "gsu",
);
const SETS_FLAGS = /^\(\?.*\)$/;
const REPEAT = /^(?:[*+?]|\{\d)/;
const MAY_BE_ABSENT = /^(?:[*?]|\{0)/;
/** Other letters have cases that lower-casing does not fold as the engine does. */
const WORD_CHARACTER = /^[\w\p{Lo}]$/u;

const tokensOf = (pattern: string): string[] => pattern.match(TOKEN) ?? [];
const opens = (token: string): boolean => token[0] === "(" && !SETS_FLAGS.test(token);

/** Whether a capital is written as itself, and not as part of an escape such as `\S`. */
export function hasCapital(pattern: string): boolean {
  return tokensOf(pattern).some((token) =>
    token[0] !== "(" && /\p{Lu}/u.test(token.replace(/\\[pPx]\{.*?\}|\\[pP]?./g, ""))
  );
}

/** A valid pattern split at each `|` outside its groups. One that sets flags stays whole, as they reach past a `|`. */
export function alternativesOf(pattern: string): string[] {
  const alternatives = [""];
  let depth = 0;
  for (const token of tokensOf(pattern)) {
    if (SETS_FLAGS.test(token)) return [pattern];
    depth += opens(token) ? 1 : token === ")" ? -1 : 0;
    if (token === "|" && depth === 0) alternatives.push("");
    else alternatives[alternatives.length - 1] += token;
  }
  return alternatives;
}

/** What every match of a valid pattern holds, in lower case. */
export function requirementOf(pattern: string): Requirement {
  const tokens = tokensOf(pattern).filter((token) => !SETS_FLAGS.test(token) && token !== "\\Q\\E");
  let at = 0;

  function alternation(): Requirement {
    const any = [sequence()];
    while (tokens[at++] === "|") any.push(sequence());
    return { any };
  }

  function sequence(): Requirement {
    const all: Requirement[] = [];
    let run = "";
    while (at < tokens.length && tokens[at] !== "|" && tokens[at] !== ")") {
      const token = tokens[at++];
      const group = opens(token) ? alternation() : undefined;
      let repeats = false, isOptional = false;
      for (; REPEAT.test(tokens[at] ?? ""); at++) {
        [repeats, isOptional] = [true, isOptional || MAY_BE_ABSENT.test(tokens[at])];
      }
      const isWord = WORD_CHARACTER.test(token);
      if (isWord && !isOptional) run += token.toLowerCase();
      if (group && !isOptional) all.push(group);
      if (isWord && !repeats) continue;
      if (run) all.push(run);
      run = "";
    }
    return { all: run ? [...all, run] : all };
  }

  return alternation();
}
