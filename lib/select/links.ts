import { termsOf } from "../text/terms.ts";

/** Which links print with their targets: those worth following, all, or none. */
export type Links = "auto" | "all" | "none";
export const LINKS: readonly Links[] = ["auto", "all", "none"];

/** Whether a link prints with its target. `before` and `after` are the rest of its line. */
export type LinkRule = (link: { words: string; target: string; before: string; after: string }) => boolean;

/** Code spans come first, so that a link written inside one is left alone. */
const CODE_OR_LINK = /(?<!`)(`+)[^`\n].*?(?<!`)\1(?!`)|(?<![!\\])\[((?:[^[\]\n]|\[[^[\]\n]*\])+)\]\(([^()\s]+)\)/g;
/** A commit's hash, an issue's or a footnote's number, a user's handle, a version, or a mark such as ¶. */
const LABEL = /^(?:(?=\D*\d)[\da-f]{7,40}|(?:[\w./-]*[#!]|[a-z]+-)\d+|@[\w-]+|v?\d+(?:\.\d+)+\S*|\P{L}*)$/iu;
const POINTS_ELSEWHERE =
  /\b(see|refer to|read|visit|consult|download|available|moved|described|documented|explained)\b[^.!?]{0,30}$/i;
const SAYS_NOTHING = /^(here|this( \w+)?|link|(read|learn) more|download\b.*)$/i;
const ASKS_FOR_LINKS = /\b(links?|urls?|download|website|homepage|where (can|do) (i|we) (find|get))\b/i;

/**
 * Under `auto`, a listing keeps every target but those of labels, such as commit hashes. An answer keeps a target only
 * if the text sends the reader there, the link is most of its line, or its words are the question's.
 */
export function linkRule(links: Links = "auto", asks: { question: string }[] = []): LinkRule {
  if (links !== "auto") return () => links === "all";
  if (asks.some(({ question }) => ASKS_FOR_LINKS.test(question))) return () => true;
  const asked = new Set(asks.flatMap(({ question }) => termsOf(question)));
  return ({ words, target, before, after }) => {
    const bare = words.replace(/[`*_[\]\\]/g, "");
    if (words === target || LABEL.test(bare)) return false;
    if (asks.length === 0 || POINTS_ELSEWHERE.test(before) || SAYS_NOTHING.test(bare)) return true;
    const terms = termsOf(bare);
    return before.length + after.length < bare.length + 8 || terms.length > 0 && terms.every((term) => asked.has(term));
  };
}

/** Text with each link reduced to its words, unless the rule keeps its target. */
export function withChosenTargets(text: string, keeps: LinkRule): string {
  if (!text.includes("](")) return text;
  return text.replace(CODE_OR_LINK, (link, _ticks, words: string | undefined, target: string, at: number) => {
    if (words === undefined) return link;
    const before = text.slice(Math.max(0, at - 200), at).split("\n").at(-1)!;
    const after = text.slice(at + link.length, at + link.length + 200).split("\n")[0];
    return keeps({ words, target, before, after }) ? link : words;
  });
}
