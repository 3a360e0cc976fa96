import { bestFirst } from "./linear_model.ts";
import type { Rankable } from "./signals.ts";

/** What each better-ranked copy takes off a text's logit. */
const PENALTY_A_COPY = 1.5;
const MOST_PENALTY = 15;
/** Texts below this many distinct ones are not shown anyway. */
const DISTINCT_TEXTS = 60;
/** A line with fewer letters, such as a row of figures, is told from the next by the very parts that are masked. */
const FEWEST_LETTERS = /(\p{L}\P{L}*){10}/u;

/** A text without its numbers, ids and paths. */
export function templateOf(text: string): string {
  return text.replace(/(?<!\S)[^\s\d/]*[\d/]\S*/g, "").replace(/ +/g, " ");
}

/** Each stage of a ranking looks at the same texts. */
const knownTemplates = new WeakMap<Rankable, Set<string>>();

function templatesOf(item: Rankable): Set<string> {
  if (!knownTemplates.has(item)) knownTemplates.set(item, new Set(templateOf(item.text).split("\n")));
  return knownTemplates.get(item)!;
}

/** Lowers the texts whose every line has the template of a line in a better one, as happens in a log. */
export function demoteRepeats(scores: Float64Array, texts: Rankable[]): Float64Array {
  const demoted = scores.slice();
  const seen = new Map<string, number>();
  let distinct = 0;
  for (const at of bestFirst(scores)) {
    const templates = templatesOf(texts[at]);
    let copies = Infinity;
    for (const template of templates) {
      const count = seen.get(template);
      if (count === undefined && !FEWEST_LETTERS.test(template)) continue;
      copies = Math.min(copies, count ?? 0);
      seen.set(template, (count ?? 0) + 1);
    }
    if (copies > 0 && copies < Infinity) demoted[at] -= Math.min(MOST_PENALTY, copies * PENALTY_A_COPY);
    else if (++distinct === DISTINCT_TEXTS) break;
  }
  return demoted;
}
