import { isStopWord } from "../../lib/text/terms.ts";
import { codeTerms } from "../../lib/tree/index/code_terms.ts";

/** Words and their usual short forms, either of which may stand for the other. */
const SHORT_FORMS =
  ("argument:arg authentication:auth authorization:auth button:btn configuration:cfg configuration:config " +
    "context:ctx database:db directory:dir environment:env filesystem:fs format:fmt function:fn image:img index:idx " +
    "initialize:init manager:mgr message:msg package:pkg parameter:param password:pwd repository:repo source:src " +
    "temporary:tmp transaction:tx websocket:ws").split(" ").map((pair) => pair.split(":"));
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
    for (const [long, short] of SHORT_FORMS) {
      if (word === long) add(short, 1);
      if (word === short) add(long, 0.7);
    }
    const [stem] = codeTerms(word);
    if (/..[eo]r$/.test(stem)) add(stem.slice(0, -2), 0.5);
    else if (stem.length > SHORTEST_START) add(stem.replace(/e?$/, "er"), 0.7);
    for (let length = SHORTEST_START; length <= Math.min(LONGEST_START, word.length - 2); length++) {
      add(word.slice(0, length), length === SHORTEST_START ? 0.25 : 0.5);
    }
  });
  return spellings;
}
