import { pack, type Packing } from "../pack/pack.ts";
import { counted } from "../text/counted.ts";
import { byPage, type PagePassage } from "./page_passages.ts";
import { hasReferences, neededBy } from "./render.ts";

export interface PassagePacking extends Packing<PagePassage> {
  /** The most characters of `$ref` targets to add; as many as fit unless given. With 0, none is looked for. */
  referenceCharacters?: number;
}

/** For the answer to a question: a chain of `$ref`s may lead through the whole file. */
export const REFERENCES_OF_AN_ANSWER = 5000;

/** The passages that fit, then their `$ref` targets, nearest first. `notes` tells of targets that were left out. */
export function packPassages(
  wanted: PagePassage[],
  { referenceCharacters = Infinity, ...packing }: PassagePacking,
): { chosen: PagePassage[]; references: PagePassage[]; notes: string[] } {
  const chosen = pack(wanted, packing);
  const targets = byPage(chosen).filter(([page]) => referenceCharacters > 0 && hasReferences(page.document)).flatMap(
    ([page, own]) => {
      const { blocks } = page.document;
      const known = new Set(
        own.flatMap(({ first, last, part }) =>
          part ? [] : Array.from({ length: last - first + 1 }, (_, at) => first + at)
        ),
      );
      return neededBy(page.document, own, known).map((at) => ({ page, first: at, last: at, text: blocks[at].text }));
    },
  );
  const references = pack(targets.filter(({ text }, at) => (referenceCharacters -= text.length) >= 0 || at === 0), {
    measure: (more) => packing.measure(chosen.concat(more)),
    budget: packing.budget,
  });
  const left = targets.length - references.length;
  const notes = left > 0 ? [`left out ${counted(left, "block")} of $ref targets; --section reads one by its name`] : [];
  return { chosen, references, notes };
}
