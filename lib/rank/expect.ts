import { usageError } from "../io/failure.ts";

/** Words and phrases that the answer may hold: a list, or one text with commas between them. */
export type Expect = string | string[];

const MOST_GUESSES = 64;
const LONGEST_GUESS = 200;

/**
 * The distinct guesses of an `expect` option, in the order given.
 *
 * @example
 * ```ts
 * if (parseExpect("idle,  keep-alive, idle").join("|") !== "idle|keep-alive") throw new Error();
 * ```
 */
export function parseExpect(expect: Expect = []): string[] {
  const written = [expect].flat();
  if (written.some((text) => typeof text !== "string")) {
    throw usageError((spell) => `${spell("expect")} takes words and phrases, with commas between them.`);
  }
  const guesses = written.flatMap((text) => text.toWellFormed().split(/[,，、\n]/))
    .map((guess) => guess.replace(/\s+/g, " ").trim().replace(/^(["'`])(.+)\1$/, "$2"));
  const distinct = [...new Set(guesses.filter(Boolean))];
  if (distinct.length > MOST_GUESSES || distinct.some(({ length }) => length > LONGEST_GUESS)) {
    throw usageError((spell) =>
      `${
        spell("expect")
      } takes at most ${MOST_GUESSES} guesses of ${LONGEST_GUESS} characters, with commas between them.`
    );
  }
  return distinct;
}
