import { isStopWord } from "../../lib/text/terms.ts";
import { codeTerms } from "../index/code_terms.ts";

/** The usual short forms that are not just the start of the word. */
const CONTRACTIONS = new Map(
  ("button:btn configuration:cfg context:ctx database:db filesystem:fs format:fmt function:fn image:img index:idx " +
    "manager:mgr message:msg package:pkg password:pwd source:src temporary:tmp transaction:tx websocket:ws")
    .split(" ").map((pair) => pair.split(":") as [string, string]),
);
const SHORTEST_START = 3, LONGEST_START = 7;

/**
 * The terms by which code may spell these lower-case words, each with how far it is trusted: a word cut short
 * (`config`), the doer for the deed (`router` for routing) or the reverse, and two words run together (`keepalive`).
 */
export function otherSpellings(words: string[]): Map<string, number> {
  const spellings = new Map<string, number>();
  function add(word: string, trust: number): void {
    const [term] = codeTerms(word);
    if (term) spellings.set(term, Math.max(trust, spellings.get(term) ?? 0));
  }
  words.forEach((word, at) => {
    if (isStopWord(word)) return;
    if (at + 1 < words.length) add(word + words[at + 1], 1);
    if (!/^[a-z]+$/.test(word)) return;
    add(CONTRACTIONS.get(word) ?? "", 1);
    const [stem] = codeTerms(word);
    if (/..[eo]r$/.test(stem)) add(stem.slice(0, -2), 0.5);
    else if (stem.length > SHORTEST_START) add(stem.replace(/e?$/, "er"), 0.7);
    for (let length = SHORTEST_START; length <= Math.min(LONGEST_START, word.length - 2); length++) {
      add(word.slice(0, length), length === SHORTEST_START ? 0.25 : 0.5);
    }
  });
  return spellings;
}
