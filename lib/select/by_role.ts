import { sectionChain } from "../formats/document.ts";
import { templateOf } from "../rank/repeats.ts";
import { termsOf } from "../text/terms.ts";
import { byPage, type PagePassage } from "./page_passages.ts";

/** Passages that a question asks for by the part that they play, and that need share no word with it. */
export interface ByRole {
  /** All that play it. */
  all: Set<PagePassage>;
  /** Those to print, most wanted first, if the question asks for nothing more particular. */
  answer: PagePassage[];
  note?: string;
}

const ABOUT_ACCEPTED =
  /\b(accepted|chosen|best) (answer|solution|reply)|\b(answer|solution|reply)\b.{0,12}\b(accepted|chosen)/i;
const ABOUT_TOP =
  /\b(top|highest|most)([ -](up)?(voted|scor\w+|rated|ranked))? (answer|solution|reply)|\b(most (up)?votes|highest score)/i;
/** The titles that the HTML reader gives to a thread's posts, such as "Accepted answer by Ann (score 12)". */
const POST_TITLE = /^(Accepted answer|Answer|Comment|Question)(?: by .*?)?(?: \(score (-?\d+)\))?$/;
const ABOUT_FAILURE =
  /\b(fail(s|ed|ing|ures?)?|errors?|wrong|broke|broken|break|crash(ed|es)?|exceptions?|red|died?)\b/i;
/** The words of such questions that name nothing in particular. */
const GENERAL = new Set(termsOf(
  "accepted best top chosen highest most voted upvoted scored rated ranked answer solution reply marked one " +
    "say suggest recommend summarize summarise thread page question get got give show list tell all please " +
    "fail failure error wrong broke broken break crash exception red die died build test job run step ci pipeline log " +
    "output command install deploy deployment compile go went cause root reason happen occur first last message here",
));
/** The cause is usually among the first errors, and the summary among the last. */
const [FIRST_ERRORS, LAST_ERRORS] = [4, 2];

/** A thread's accepted or top answer, or the errors of a log, if that is what the question is about. */
export function passagesByRole(question: string, passages: PagePassage[]): ByRole {
  const isGeneral = termsOf(question).every((term) => GENERAL.has(term));
  const wantsAccepted = ABOUT_ACCEPTED.test(question);
  if (wantsAccepted || ABOUT_TOP.test(question)) {
    const posts = byPage(passages).flatMap(([, own]) => bestPost(own, wantsAccepted) ?? []);
    const all = posts.flatMap((post) => post.passages);
    const isUnmarked = wantsAccepted && posts.length > 0 && !posts.some((post) => post.isAccepted);
    const note = isUnmarked
      ? "no answer is marked as accepted, so the one with the highest score stands in"
      : undefined;
    return { all: new Set(all), answer: isGeneral ? all : [], note };
  }
  const all = ABOUT_FAILURE.test(question)
    ? passages.filter(({ page, first }) => page.document.blocks[first].failure)
    : [];
  // A long error is cut into passages, which stay together.
  const errors = byPage(all).flatMap(([, own]) => [...Map.groupBy(own, ({ first }) => first).values()]);
  const distinct = [...Map.groupBy(errors, (parts) => templateOf(parts.map(({ text }) => text).join("\n"))).values()]
    .map(([first]) => first);
  const answer = [...new Set([...distinct.slice(0, FIRST_ERRORS), ...distinct.slice(-LAST_ERRORS)])].flat();
  return { all: new Set(all), answer: isGeneral ? answer : [] };
}

/** The answer of a thread that is accepted, if that is wanted, or else has the highest score. */
function bestPost(
  own: PagePassage[],
  wantsAccepted: boolean,
): { passages: PagePassage[]; isAccepted: boolean } | undefined {
  const { document } = own[0].page;
  const titles = document.sections.map(({ title }) => POST_TITLE.exec(title));
  const byPost = Map.groupBy(
    own.filter(({ first }) => !document.blocks[first].peripheral),
    ({ section }) => sectionChain(document, section).findLast((at) => titles[at]) ?? -1,
  );
  return [...byPost].flatMap(([post, passages]) => {
    const [, role = "", score = 0] = titles[post] ?? [];
    return /answer/i.test(role) ? { passages, isAccepted: role !== "Answer", score: Number(score) } : [];
  }).sort((a, b) => (wantsAccepted ? Number(b.isAccepted) - Number(a.isAccepted) : 0) || b.score - a.score)[0];
}
