import { isStopWord, wordsOf } from "../../lib/text/terms.ts";
import { codeTerms, partsOf } from "../../lib/tree/index/code_terms.ts";
import { literalsIn } from "./literals.ts";
import { LINK, type Mention, mentionsIn } from "./mentions.ts";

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

/** What ranking reads from a question. */
export interface Question {
  /** From 0 for a short question to 1 for a bug report. */
  reportness: number;
  /** It is just a name, perhaps qualified. */
  isSymbol: boolean;
  /** In the order in which they first occur. */
  terms: QuestionTerm[];
  /** The distinct terms of each line. */
  lines: string[][];
  /** Terms that follow each other. */
  pairs: string[][];
  /** In lower case. */
  titleWords: string[];
  names: Name[];
  mentions: Mention[];
  /** The identifiers and quoted messages of the first line. */
  literals: string[];
  /** The words of the first line that say what is sought, as written. */
  keyWords: string[];
  /** The kind of file that it asks for in so many words. */
  asksFor?: "test" | "doc" | "example";
}

/** Bounds on the work that one question can cause. Reports seldom reach them. */
const MOST = { characters: 200_000, terms: 400, names: 200, lines: 150, termsOnLine: 60, pairs: 800, titleWords: 30 };
const TERSE_WORDS = 3, SHORT_TERMS = 12, REPORT_TERMS = 36;

/** Words that speak of the question or the report, and seldom of the code that is sought. */
const FILLER = new Set(
  ("about actual after all also appear before behavior behaviour below bug but cause code correct currently describe " +
    "doesn don each example expect fail fine fix following get github happen here however implementation instead " +
    "issue just like logic look make might more need no not now only other please problem reproduce right same see " +
    "seem show some something step thanks think through try use using version via want way work wrong")
    .split(" ").flatMap(codeTerms),
);
const FILLER_SHARE = 0.25;

const ASKS_FOR: [Question["asksFor"], RegExp][] = [
  [
    "test",
    /^(?:tests?|specs?) (?:for|of)\b|\b(?:tests?|specs?|test cases?) (?:that|which|cover\w*)\b|\b(?:which|what|unit|regression|the) tests? (?:for|of|check|cover|verif|exercis)|\btested\b/i,
  ],
  ["doc", /\b(?:(?:docs|documentation|guide) (?:for|of|on|about|says?)|documented|readme|changelog|release notes)\b/i],
  ["example", /\b(?:examples?|samples?|demos?) (?:for|of|that|showing|using)\b/i],
];
/** What issue templates add: comments, headings, check lists, and tables of versions. */
const TEMPLATE = new RegExp(
  [
    /<!--(?:(?!<!--)[^])*?-->/,
    /^#{1,4} [\w ?/]{1,40}$|^\*\*[^\n*]{1,50}\*\*:?$/,
    /^ ?[-*] \[[ xX]\].*$/,
    /^[-* ]{0,3}[\w -]{1,30}(?::|==| ) {0,30}(?:v?\d+\.\d\S*|None)$/,
  ].map(({ source }) => source).join("|"),
  "gm",
);
const CODE_LINE = /^(?: {4}|\t|>>>|\.\.\.|\$ |In \[|\s{0,40}(?:File "|at ))/;
/** Scripts without spaces are left out: a run of their letters is a sentence, not a word. */
const PROSE_WORD = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]+(?:-\p{sc=Latin}+)*/gu;
const MARKED_AS_CODE = /`[^`]{1,80}`|\b\w{1,80}\(|(?:\.|::)\w+/g;

export function readQuestion(written: string): Question {
  const whole = written.slice(0, MOST.characters).trim().replace(/\r\n?/g, "\n");
  const [title] = whole.split("\n", 1);
  const body = whole.slice(title.length);
  const text = title + body.replace(TEMPLATE, "");
  const lines = (title + text.slice(title.length).replace(LINK, " ")).split("\n");
  const terms = termsIn(lines);
  const sequences = [...new Set(lines)].map((line) => partsOf(line).slice(0, MOST.termsOnLine))
    .filter(({ length }) => length > 1).slice(0, MOST.lines);
  const pairs = sequences.flatMap((line) =>
    line.slice(1).flatMap((term, at) => term === line[at] ? [] : `${line[at]} ${term}`)
  );
  const titleWords = wordsOf(title.toLowerCase()).slice(0, MOST.titleWords);
  const literals = literalsIn(title, !body && wordsOf(title).filter(isKeyWord).length <= TERSE_WORDS);
  const prose = literals.reduce((rest, literal) => rest.replaceAll(literal, " "), title.replace(LINK, " "));
  return {
    literals,
    keyWords: [
      ...literals,
      ...body || terms.length > REPORT_TERMS ? [] : (prose.match(PROSE_WORD) ?? []).filter(isKeyWord),
    ].slice(0, MOST.titleWords),
    reportness: Math.min(1, Math.max(0, Math.log(terms.length / SHORT_TERMS) / Math.log(REPORT_TERMS / SHORT_TERMS))),
    isSymbol: !body && titleWords.length <= 2,
    terms: terms.slice(0, MOST.terms),
    lines: sequences.map((line) => [...new Set(line)]),
    pairs: [...new Set(pairs)].slice(0, MOST.pairs).map((pair) => pair.split(" ")),
    titleWords,
    names: namesIn(lines).slice(0, MOST.names),
    mentions: mentionsIn(text),
    asksFor: body ? undefined : ASKS_FOR.find(([, form]) => form.test(title))?.[0],
  };
}

/** The question with the guesses as further words of its title. They do not make it a bug report. */
export function withGuesses(question: Question, guesses: string[]): Question {
  const terms = new Map(question.terms.map((term) => [term.term, term]));
  for (const guessed of termsIn([guesses.join(" ")])) {
    const weight = Math.min(1, guessed.weight);
    if (weight <= (terms.get(guessed.term)?.titleWeight ?? 0)) continue;
    const own = Math.max(weight, terms.get(guessed.term)?.weight ?? 0);
    terms.set(guessed.term, { term: guessed.term, weight: own, titleWeight: weight, proseWeight: own });
  }
  const known = new Set(question.names.map(({ word }) => word));
  const names = namesIn([`${guesses.join(" ")} `]).filter(({ word }) => !known.has(word));
  return { ...question, terms: [...terms.values()], names: [...question.names, ...names] };
}

function isKeyWord(word: string): boolean {
  return word.length > 2 && !isStopWord(word.toLowerCase()) && !FILLER.has(codeTerms(word)[0]);
}

function termsIn(lines: string[]): QuestionTerm[] {
  const counts = new Map<string, { all: number; title: number; prose: number }>();
  let isFenced = false;
  lines.forEach((line, at) => {
    if (at > 0 && /^\s*```/.test(line)) return void (isFenced = !isFenced);
    const isProse = at === 0 || !isFenced && !CODE_LINE.test(line);
    for (const own of wordsOf(line).map(codeTerms)) {
      own.forEach((term, part) => {
        // The parts of a name together count no more than twice the name.
        const share = part > 0
          ? Math.min(1, 2 / (own.length - 1))
          : own.length === 1 && FILLER.has(term)
          ? FILLER_SHARE
          : 1;
        const count = counts.get(term) ?? { all: 0, title: 0, prose: 0 };
        count.all += share;
        if (at === 0) count.title += share;
        if (isProse) count.prose += share;
        counts.set(term, count);
      });
    }
  });
  const damped = (count: number): number => count <= 1 ? count : 1 + Math.log(count);
  return Array.from(counts, ([term, { all, title, prose }]) => (
    { term, weight: damped(all), titleWeight: Math.min(1, title), proseWeight: damped(prose) }
  ));
}

/** Every word of the title, and the later ones that are written like code. */
function namesIn(lines: string[]): Name[] {
  const names = new Map<string, Name>();
  lines.forEach((line, at) => {
    const marked = new Set(wordsOf(line.match(MARKED_AS_CODE)?.join(" ") ?? ""));
    wordsOf(line).forEach((word, place) => {
      const isCompound = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|_/.test(word) || lines.length === 1 && word === line;
      const isCapitalised = /^[A-Z][a-z]/.test(word) && (place > 0 || at === 0);
      const certainty = isCompound ? 1 : marked.has(word) ? 0.7 : isCapitalised ? 0.5 : 0;
      const known = names.get(word);
      if (known) known.certainty = Math.max(known.certainty, certainty);
      else if (certainty > 0 || at === 0) names.set(word, { word, certainty, inTitle: at === 0 });
    });
  });
  return [...names.values()];
}
