import { wordsOf } from "../../lib/text/terms.ts";
import { codeTerms } from "../index/code_terms.ts";

/** A term of the question, and how much each reading of the question makes of it. */
export interface QuestionTerm {
  term: string;
  /** In the whole text. */
  weight: number;
  /** In the first line, which is a report's title. */
  titleWeight: number;
  /** In sentences, as against code and output. */
  proseWeight: number;
}

/** A word that may be the name of something in the code. */
export interface Name {
  word: string;
  /** From 0 to 1: how much it is written like code. */
  certainty: number;
  inTitle: boolean;
}

/** A file that the question names, by a path or as a dotted module. */
export interface Mention {
  /** Folders and file name, without the extension. */
  parts: string[];
  source: "path" | "frame" | "module";
  /** For a frame of a stack trace: 1 for the innermost, and less for its callers. */
  depth: number;
  line?: number;
  /** The rest of a frame's line, which names its function. */
  within?: string;
}

/** What ranking reads from a question. */
export interface Question {
  /** From 0 for a short question to 1 for a bug report. */
  reportness: number;
  terms: QuestionTerm[];
  /** The terms of each line, in order. */
  lines: string[][];
  /** The title's words in lower case. */
  titleWords: string[];
  names: Name[];
  mentions: Mention[];
  /** The kind of file that it asks for in so many words. */
  asksFor?: "test" | "doc" | "example";
}

/** Bounds on the work that one question can cause. Reports seldom reach them. */
const MAX_CHARACTERS = 200_000, MAX_TERMS = 400, MAX_NAMES = 200, MAX_LINES = 150, MAX_MENTIONS = 100;
const SHORT_TERMS = 12, REPORT_TERMS = 36;

const ASKS_FOR: [Question["asksFor"], RegExp][] = [
  [
    "test",
    /\b(?:(?:tests?|specs?|test cases?) (?:for|of|that|which|cover\w*)|(?:which|what|unit|regression) tests?|tested)\b/i,
  ],
  ["doc", /\b(?:(?:docs|documentation|guide) (?:for|of|on|about|says?)|documented|readme|changelog|release notes)\b/i],
  ["example", /\b(?:examples?|samples?|demos?) (?:for|of|that|showing|using)\b/i],
];
/** What issue templates add: comments, headings, check lists, and tables of versions. */
const TEMPLATE =
  /<!--(?:(?!<!--)[^])*?-->|^#{1,4} [\w ?/]{1,40}$|^\*\*[^\n*]{1,50}\*\*:?$|^ ?[-*] \[[ xX]\].*$|^[-* ]{0,3}[\w -]{1,30}(?::|==| ) {0,30}(?:v?\d+\.\d\S*|None)$/gm;
const LINK = /\bhttps?:\/\/\S+/g;
const CODE_LINE = /^(?: {4}|\t|>>>|\.\.\.|\$ |In \[|\s{0,40}(?:File "|at ))/;
const PATH =
  /(?<![\w./\\-])((?:[\w.-]{0,80}[/\\]){0,30}[\w-]{1,80})\.([a-z]{1,5})\b(?![.(]\w)(?:(?:", line |:|#L| in )(\d*)(.{0,80}))?/g;
const SOURCE_EXTENSION =
  /^(?:py[ix]?|[cm]?[jt]sx?|go|rs|java|kt|rb|php|[ch](?:pp)?|cc|cs|exs?|swift|scala|lua|sh|md|json|ya?ml|toml)$/;
const DOTTED = /(?<![\w./\\])\w{1,80}(?:(?:\.|::|\\)\w{1,80}){1,12}/g;

export function readQuestion(written: string): Question {
  const whole = written.slice(0, MAX_CHARACTERS).trim().replace(/\r\n?/g, "\n");
  const [title] = whole.split("\n", 1);
  const body = whole.slice(title.length).replace(TEMPLATE, "");
  const terms = new Map<string, QuestionTerm>(), names = new Map<string, Name>(), lines: string[][] = [];
  let isFenced = false;
  (title + body.replace(LINK, " ")).split("\n").forEach((line, at) => {
    if (at > 0 && /^\s*```/.test(line)) return void (isFenced = !isFenced);
    const isProse = at === 0 || !isFenced && !CODE_LINE.test(line);
    const words = wordsOf(line);
    const marked = new Set(wordsOf(line.match(/`[^`]{1,80}`|\b\w{1,80}\(|(?:\.|::)\w+/g)?.join(" ") ?? ""));
    const lineTerms = words.flatMap((word, place) => {
      const certainty = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|_/.test(word) || whole === word
        ? 1
        : marked.has(word)
        ? 0.7
        : /^[A-Z][a-z]/.test(word) && (place > 0 || at === 0)
        ? 0.5
        : 0;
      const known = names.get(word);
      if (known) known.certainty = Math.max(known.certainty, certainty);
      else if (certainty > 0 || at === 0) names.set(word, { word, certainty, inTitle: at === 0 });
      const own = codeTerms(word);
      own.forEach((term, part) => {
        // The parts of a name together count no more than twice the name.
        const share = part === 0 ? 1 : Math.min(1, 2 / (own.length - 1));
        const entry = terms.get(term) ?? { term, weight: 0, titleWeight: 0, proseWeight: 0 };
        entry.weight += share;
        if (at === 0) entry.titleWeight += share;
        if (isProse) entry.proseWeight += share;
        terms.set(term, entry);
      });
      return own.length > 1 ? own.slice(1) : own;
    });
    if (lineTerms.length > 1) lines.push(lineTerms.slice(0, 60));
  });
  const damped = (count: number): number => count <= 1 ? count : 1 + Math.log(count);
  const reportness = Math.min(
    1,
    Math.max(0, Math.log(terms.size / SHORT_TERMS) / Math.log(REPORT_TERMS / SHORT_TERMS)),
  );
  return {
    reportness,
    terms: [...terms.values()].slice(0, MAX_TERMS).map(({ term, weight, titleWeight, proseWeight }) => (
      { term, weight: damped(weight), titleWeight: Math.min(1, titleWeight), proseWeight: damped(proseWeight) }
    )),
    lines: [...new Map(lines.map((line) => [line.join(" "), line])).values()].slice(0, MAX_LINES),
    titleWords: wordsOf(title.toLowerCase()).slice(0, 30),
    names: [...names.values()].slice(0, MAX_NAMES),
    mentions: mentionsIn(title + body),
    asksFor: body.trim() ? undefined : ASKS_FOR.find(([, form]) => form.test(title))?.[0],
  };
}

function mentionsIn(text: string): Mention[] {
  const files: Mention[] = [], frames: Mention[] = [];
  for (const [, path, extension, line, within] of text.replace(/\bhttps?:\/\//g, " ").matchAll(PATH)) {
    const parts = path.split(/[/\\]/).filter(Boolean);
    if (parts.length === 1 && !SOURCE_EXTENSION.test(extension)) continue;
    const isFrame = line !== undefined && !text.includes(`${path}.${extension}#L`);
    (isFrame ? frames : files).push({
      parts,
      source: isFrame ? "frame" : "path",
      depth: 1,
      line: Number(line) || undefined,
      within,
    });
  }
  // Python prints the innermost frame last, and most other languages print it first.
  if (/most recent call last|^E {3}/m.test(text)) frames.reverse();
  const modules = [...new Set(text.replace(LINK, " ").match(DOTTED))].filter((name) => !/^\d/.test(name))
    .map((name): Mention => ({ parts: name.split(/\W+/), source: "module", depth: 1 }));
  return [files, frames.map((frame, at) => ({ ...frame, depth: 1 / Math.sqrt(1 + at) })), modules]
    .flatMap((mentions) => mentions.slice(0, MAX_MENTIONS));
}
