import { termsOf } from "../text/terms.ts";

const OPENERS =
  "what|which|how|when|where|why|who|is|are|was|were|do|does|did|can|could|should|must|will|would|has|have";
const BETWEEN_QUESTIONS = new RegExp(
  `(?<=[?？])\\s+|[,;] (?:and|or) (?=(?:${OPENERS})\\b)| and (?=(?:what|which|how|why)\\b)`,
  "i",
);
const MOST_CLAUSES = 3;

/** The separate questions in "What is A, and how does B work?". One that cannot be split stays whole. */
export function clausesOf(question: string): string[] {
  const clauses = question.trim().split(BETWEEN_QUESTIONS);
  return clauses.length <= MOST_CLAUSES && clauses.every((clause) => termsOf(clause).length >= 2)
    ? clauses
    : [question];
}

/** The guesses that may be meant for a clause: all but those that share a term with another clause and none with it. */
export function guessesFor(clause: string, clauses: string[], guesses: string[]): string[] {
  const [own, all] = [new Set(termsOf(clause)), new Set(clauses.flatMap(termsOf))];
  return guesses.filter((guess) => {
    const asked = termsOf(guess).filter((term) => all.has(term));
    return asked.length === 0 || asked.some((term) => own.has(term));
  });
}
