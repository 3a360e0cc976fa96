/** Undoes the breaks that typesetting put into words, URLs and links. */
import { loadTokenCounter } from "../../text/tokens.ts";
import type { Document } from "../document.ts";
import { isWide, joinLinks } from "./runs.ts";

/** Stands for a line break that may be inside a word or URL, until the whole text can be consulted. */
const BREAK = "\ufdd0";
const URL_AT_END = /(?:https?:|ftp:|\bwww\.)[^\s()<>[\]]*$/;
const HYPHEN_AT_END = /\S[-‐]$/;
/** Patterns start at the hyphen and look back, which is far quicker than trying every word. */
const SPLIT_WORD = /[-‐]\ufdd0(?<=(.?)([\p{L}\p{M}]{1,40})..)(?=([\p{L}\p{M}]+)(.?))/gu;
const COMPOUND = /[-‐](?<=(\p{L}{1,40}).)(?=(\p{L}+))/gu;
const WHOLE_WORD = /(?<![\p{L}\p{M}\ufdd0])[\p{L}\p{M}]+(?![\p{L}\p{M}]|[-‐]\ufdd0)/gu;
/** A hyphen before one of these stands for a word that is left out: "pre- and post-processing". */
const CONJUNCTION = /^(?:and|or|und|oder|bzw|en|of|och|og)$/;

/** Whether the next line may finish a word or URL that this one starts. */
export function mayBreakOff(line: string): boolean {
  return HYPHEN_AT_END.test(line.slice(-2)) || (/[:.]/.test(line) && URL_AT_END.test(line.slice(-300)));
}

/** Two lines of a paragraph as one. `mendBreaks` must see the result. */
export function joinWrapped(before: string, after: string): string {
  return joinLinks(before, after, joinWrapped) ??
    before + (mayBreakOff(before) ? BREAK : isWide(before, after) ? "" : " ") + after;
}

/** Settles each break that `joinWrapped` left open, and those between two pages. */
export async function mendBreaks(document: Document): Promise<void> {
  const body = document.blocks.filter(({ peripheral, hidden }) => !peripheral && !hidden);
  body.forEach((block, at) => {
    const next = body[at + 1], rest = next?.kind === "prose" && /^(\p{Ll}\S*)\s+/u.exec(next.text);
    if (!rest || block.kind === "code" || block.page === next.page || !/\p{L}[-‐]$/u.test(block.text.slice(-3))) return;
    block.text += BREAK + rest[1];
    next.text = next.text.slice(rest[0].length);
  });
  const text = [document.title, ...document.sections.map(({ title }) => title), ...body.map(({ text }) => text)].join(
    "\n",
  );
  const hyphenFor = /[-‐]\ufdd0/.test(text) ? await hyphenRule(text) : () => "-";
  const urls = document.links.map(({ url }) => url).join(" ");
  const mend = (broken: string) =>
    !broken.includes(BREAK) ? broken : joinUrls(broken, urls)
      .replace(SPLIT_WORD, (_, before, head, tail, after) => hyphenFor(head, tail, before, after))
      .replace(/(?<=\s--)\ufdd0([\w=-]*)/g, (_, next) =>
        /[=-]/.test(next) || text.includes(`--${next}`) ? next : ` ${next}`)
      .replace(/(?<=[-‐])\ufdd0/g, "").replaceAll(BREAK, " ");
  document.title = mend(document.title);
  for (const section of document.sections) section.title = mend(section.title);
  for (const block of document.blocks) block.text = mend(block.text);
}

function joinUrls(text: string, knownUrls: string): string {
  return text.split(BREAK).reduce((before, after) => {
    const head = URL_AT_END.exec(before.slice(-300))?.[0], tail = /^[^\s)>\]]*/.exec(after)![0].replace(/[.,;:]+$/, "");
    if (!head) return before + BREAK + after;
    const isUnfinished = /(?:[-_=&?#~%]|:\/{0,2})$/.test(head) && !/[^ps]:$/.test(head);
    const looksLikePath = /^\/|[=&_#%]|\w\.[a-z]{2}|\/.*\/|\w\/$/.test(tail) && !URL_AT_END.test(tail) ||
      (/[/.]$/.test(head) && tail.includes("/") && tail !== "and/or") ||
      (head.endsWith(".") && /^(?:com|org|net|edu|gov|io|html?|pdf|php)$/.test(tail));
    const goesOn = isUnfinished || (looksLikePath && !/[,;]$/.test(head)) ||
      (tail !== "" && knownUrls.includes(head + tail));
    return before + (goesOn ? "" : " ") + after;
  });
}

/**
 * Tells the hyphen of "con-figure" from that of "well-known". The document's own spelling decides, then a dictionary:
 * the tokenizer's, in which a common word is one token.
 */
async function hyphenRule(
  text: string,
): Promise<(head: string, tail: string, before: string, after: string) => string> {
  const count = await loadTokenCounter(), isCommon = (word: string) => count(` ${word}`) === 1;
  const lower = text.toLowerCase(), words = new Set(lower.match(WHOLE_WORD));
  const compounds = new Set(Array.from(lower.matchAll(COMPOUND), ([, head, tail]) => `${head}-${tail}`));
  const isOneWord = (head: string, tail: string): boolean | undefined => {
    const [first, second] = [head.toLowerCase(), tail.toLowerCase()];
    if (compounds.has(`${first}-${second}`)) return false;
    if (words.has(first + second)) return true;
    if (first.length < 2 || second.length < 2 || (/^\p{Lu}/u.test(tail) && head !== head.toUpperCase())) return false;
    if (isCommon(first + second)) return true;
    const isWord = (word: string) => word.length > 2 && (words.has(word) || (word.length > 3 && isCommon(word)));
    return (isWord(first) || first === "non") &&
        (isWord(second) || words.has(first) && first.length > 5 && second.length > 5)
      ? false
      : undefined;
  };
  // A program that never hyphenates breaks lines only at real hyphens.
  const verdicts = Array.from(text.matchAll(SPLIT_WORD), ([, , head, tail]) => isOneWord(head, tail));
  const hyphenates = verdicts.includes(true) || verdicts.filter((verdict) => verdict === false).length < 2;
  return (head, tail, before, after) => {
    if (CONJUNCTION.test(tail) && after === " " && !isOneWord(head, tail)) return "- ";
    return isOneWord(head, tail) ?? (hyphenates && !/[-_/.\d]/.test(before)) ? "" : "-";
  };
}
