import { termsOf } from "../text/terms.ts";
import { softmax } from "./linear_model.ts";

const OPENERS =
  "what|which|how|when|where|why|who|is|are|was|were|do|does|did|can|could|should|must|will|would|has|have";
const BETWEEN_QUESTIONS = new RegExp(
  `(?<=[?？])\\s+|[,;] (?:and|or) (?=(?:${OPENERS})\\b)| and (?=(?:what|which|how|why)\\b)`,
  "i",
);
const MOST_CLAUSES = 3;
/** A part that says "it" needs the rest of the question to name its subject. */
const WHOLE_WEIGHT = 0.2;

/** The separate questions in "What is A, and how does B work?". One that cannot be split stays whole. */
export function clausesOf(question: string): string[] {
  const clauses = question.trim().split(BETWEEN_QUESTIONS);
  return clauses.length <= MOST_CLAUSES && clauses.every((clause) => termsOf(clause).length >= 2)
    ? clauses
    : [question];
}

/** Scores under which each clause's best texts come first, so that the easier clause cannot take the whole budget. */
export function covering(byClause: Float64Array[], whole: Float64Array): Float64Array {
  const each = byClause.map((own) => softmax(own.map((score, at) => score + WHOLE_WEIGHT * whole[at])));
  return whole.map((_, at) => Math.log(each.reduce((sum, own) => sum + own[at], Number.MIN_VALUE)));
}
