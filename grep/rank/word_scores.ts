import { rarity, termStrength } from "../../lib/rank/bm25.ts";
import type { Findings, FoundName, FoundTerm } from "./look_up.ts";

/** The evidence that needs only counts, for every file of the index. Each list has one number for each file. */
export type WordScores = ReturnType<typeof wordScores>;

export function wordScores({ files, terms, spellings, names, definitions }: Findings): Record<
  | "words"
  | "titleWords"
  | "proseWords"
  | "coverage"
  | "density"
  | "spellings"
  | "definedWords"
  | "definedTitleWords"
  | "nameWords"
  | "nameTitleWords"
  | "folderWords"
  | "definesName"
  | "definesTitleName"
  | "definesWord",
  Float32Array
> {
  const meanLength = files.reduce((sum, file) => sum + file.termCount, 0) / files.length || 1;
  const meanDefinitions = definitions.counts.reduce((sum, count) => sum + count, 0) / definitions.files.length || 1;
  const definitionCounts = new Float32Array(files.length);
  definitions.files.forEach((file, at) => definitionCounts[file] = definitions.counts[at]);

  type Strength = (count: number, file: number) => number;
  const inText: Strength = (count, file) => termStrength(count, files[file].termCount / meanLength);
  const inDefinitions: Strength = (count, file) =>
    termStrength(count, definitionCounts[file] / meanDefinitions, 1.2, 0.5);
  const present: Strength = () => 1;

  function sum(
    among: FoundTerm[],
    field: "inText" | "inDefinitions" | "inNames" | "inFolders",
    reading: "weight" | "titleWeight" | "proseWeight",
    strength: Strength,
  ): Float32Array {
    const scores = new Float32Array(files.length);
    for (const term of among) {
      const { files: holding, counts } = term[field];
      // A word that is everywhere in the text may still be in few names, and then tells those apart.
      const weight = term[reading] * (term.rarity + rarity(holding.length, files.length)) / 2;
      if (weight > 0) {
        for (let at = 0; at < holding.length; at++) scores[holding[at]] += weight * strength(counts[at], holding[at]);
      }
    }
    return scores;
  }

  function defining(how: "exactly" | "loosely", weightOf: (name: FoundName) => number): Float32Array {
    const scores = new Float32Array(files.length);
    for (const name of names) {
      const weight = weightOf(name) * (1 + name.rarity) / Math.sqrt(name[how].files.length);
      for (const file of name[how].files) scores[file] += weight;
    }
    return scores;
  }

  const anySpelling = [...terms, ...spellings];
  return {
    words: sum(terms, "inText", "weight", inText),
    titleWords: sum(terms, "inText", "titleWeight", inText),
    proseWords: sum(terms, "inText", "proseWeight", inText),
    coverage: sum(terms, "inText", "titleWeight", present),
    density: sum(
      terms,
      "inText",
      "proseWeight",
      (count, file) => termStrength(count, files[file].termCount / meanLength, 8, 0.5),
    ),
    spellings: sum(spellings, "inText", "weight", inText),
    definedWords: sum(anySpelling, "inDefinitions", "weight", inDefinitions),
    definedTitleWords: sum(anySpelling, "inDefinitions", "titleWeight", inDefinitions),
    nameWords: sum(anySpelling, "inNames", "weight", present),
    nameTitleWords: sum(anySpelling, "inNames", "titleWeight", present),
    folderWords: sum(anySpelling, "inFolders", "proseWeight", present),
    definesName: defining("exactly", (name) => name.certainty),
    definesTitleName: defining("exactly", (name) => name.inTitle ? name.certainty : 0),
    definesWord: defining("loosely", (name) => name.inTitle ? 1 : name.certainty / 2),
  };
}
