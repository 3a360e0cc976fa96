/** How a language writes what is not code. A pattern that has begun must match, or it makes the scan quadratic. */
export interface Tokens {
  comment: RegExp;
  string: RegExp;
  /** True where brackets cannot be told from text, so that only indentation counts. */
  ignoresBrackets?: boolean;
  /** True for JavaScript's template literals, which nest. */
  hasTemplates?: boolean;
}

const OPENER_OF: Record<string, string> = { ")": "(", "]": "[", "}": "{" };
const TEMPLATE_TEXT = /(?:[^`\\$]+|\\[^]?|\$(?!\{))*(?:`|\$\{|$)/y;
/** How many unclosed brackets a closing one may pass over to find its own. */
const MAX_UNCLOSED = 3;

const patterns = new WeakMap<Tokens, RegExp>();

/**
 * For each offset at which a string or a pair of brackets starts, the offset after its end; for a comment, that offset
 * negated; otherwise 0. A bracket without a partner is passed over, so damage stays local.
 */
export function scan(text: string, tokens: Tokens): Int32Array {
  const ends = new Int32Array(text.length);
  const open: number[] = [];
  const pattern = patternOf(tokens);

  /** Passes the text of the innermost template, up to its end or its next `${`. */
  function resumeTemplate(): void {
    TEMPLATE_TEXT.lastIndex = pattern.lastIndex;
    TEMPLATE_TEXT.test(text);
    const end = pattern.lastIndex = TEMPLATE_TEXT.lastIndex;
    if (text[end - 1] === "{") open.push(end - 1);
    else ends[open.pop()!] = end;
  }

  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) {
    const { 0: token, 1: comment, index } = match;
    if (comment !== undefined) ends[index] = -pattern.lastIndex;
    else if (token.length > 1 || !"()[]{}`".includes(token)) ends[index] = pattern.lastIndex;
    else if (token === ")" || token === "]" || token === "}") {
      const floor = Math.max(0, open.length - 1 - (token === "}" ? MAX_UNCLOSED : 0));
      let at = open.length - 1;
      while (at >= floor && text[open[at]] !== OPENER_OF[token]) at--;
      if (at < floor) continue;
      ends[open[at]] = index + 1;
      while (open.length > at) open.pop();
      if (at > 0 && text[open[at - 1]] === "`") resumeTemplate();
    } else {
      open.push(index);
      if (token === "`") resumeTemplate();
    }
  }
  return ends;
}

function patternOf(tokens: Tokens): RegExp {
  if (!patterns.has(tokens)) {
    const brackets = tokens.ignoresBrackets ? "" : `|[()[\\]{}${tokens.hasTemplates ? "`" : ""}]`;
    // A named group would make an object for every match.
    patterns.set(tokens, new RegExp(`(${tokens.comment.source})|${tokens.string.source}${brackets}`, "g"));
  }
  return patterns.get(tokens)!;
}
