import { sectionChain } from "../formats/document.ts";
import { templateOf } from "../rank/repeats.ts";
import { isStopWord, termsOf, wordsOf } from "../text/terms.ts";
import { byPage, type PagePassage } from "./page_passages.ts";

/** Passages that a question asks for by the part that they play, and that need share no word with it. */
export interface ByRole {
  /** All that play it. */
  all: Set<PagePassage>;
  /** Those to print, most wanted first, if the question asks for nothing more particular. */
  answer: PagePassage[];
}

const ABOUT_ACCEPTED =
  /\b(accepted|best|top|chosen) (answer|solution|reply)|\b(answer|solution|reply) (was|is|got) accepted/i;
const ABOUT_FAILURE =
  /\b(fail(s|ed|ing|ures?)?|errors?|wrong|broke|broken|break|crash(ed|es)?|exceptions?|red|died?)\b/i;
/** The words of such questions that name nothing in particular. */
const GENERAL = new Set(termsOf(
  "accepted best top chosen answer solution reply say suggest recommend thread question got show list tell all " +
    "fail failure error wrong broke broken break crash exception red die died build test job run step ci pipeline log " +
    "output command install deploy deployment compile go went cause root reason happen occur first last message here",
));
const ERROR_LINE = new RegExp(
  [
    /\b(ERROR|FATAL|CRITICAL|FAIL(ED|URE)?|PANIC|SEVERE)\b|ERR!|[✕✖✗✘] |^\s*not ok\b|^E {2,}\S|^E: |\*\*\* /,
    /\b([Ee]rror|[Ff]atal|panic)( ?\[?[A-Z]{1,3}\d+\]?)?(:|\])|\b\w+(Error|Exception)(:|$)|^Traceback|\bpanicked at/,
    /level["=: ]+(error|fatal)|undefined reference|[Ss]egmentation fault|command not found|\bKilled$/,
    /[Oo]ut of memory|No space left|Permission denied|(exit|exited with) (code|status):? [1-9]/,
  ].map(({ source }) => source).join("|"),
  "m",
);
/** The cause is usually among the first errors, and the summary among the last. */
const [FIRST_ERRORS, LAST_ERRORS] = [4, 2];
/** English prose is over a third stop words, and a log has few. */
const STOP_WORDS_IN_LOGS = 0.2;

/** The accepted post of a thread, or the errors of a log, if that is what the question is about. */
export function passagesByRole(question: string, passages: PagePassage[]): ByRole {
  const isGeneral = termsOf(question).every((term) => GENERAL.has(term));
  if (ABOUT_ACCEPTED.test(question)) {
    const all = passages.filter(isAccepted);
    return { all: new Set(all), answer: isGeneral ? all : [] };
  }
  const all = ABOUT_FAILURE.test(question)
    ? byPage(passages).flatMap(([, own]) => isLog(own) ? own.filter(({ text }) => ERROR_LINE.test(text)) : [])
    : [];
  const seen = new Set<string>();
  const distinct = all.filter(({ text }) => {
    const known = seen.size;
    for (const line of text.split("\n")) if (ERROR_LINE.test(line)) seen.add(templateOf(line));
    return seen.size > known;
  });
  const answer = [...new Set([...distinct.slice(0, FIRST_ERRORS), ...distinct.slice(-LAST_ERRORS)])];
  return { all: new Set(all), answer: isGeneral ? answer : [] };
}

function isAccepted({ page: { document }, section }: PagePassage): boolean {
  const titles = sectionChain(document, section).map((at) => document.sections[at].title);
  return titles.some((title) => /^accepted answer\b|^answer\b.*\baccepted\b/i.test(title)) &&
    !titles.some((title) => /^comment\b/i.test(title));
}

function isLog(passages: PagePassage[]): boolean {
  const step = Math.ceil(passages.length / 40);
  const words = passages.filter((_, at) => at % step === 0).flatMap(({ text }) => wordsOf(text.toLowerCase()));
  return passages.every(({ page, first }) => /slice|code/.test(page.document.blocks[first].kind)) &&
    words.filter(isStopWord).length < STOP_WORDS_IN_LOGS * words.length;
}
