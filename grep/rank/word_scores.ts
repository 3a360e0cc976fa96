import { idf, saturatedTf } from "../../lib/rank/bm25.ts";
import type { Postings } from "../../lib/tree/index/code_index.ts";
import type { Needle } from "../match/needle.ts";
import type { Findings, FoundName, FoundTerm } from "./look_up.ts";

/** The features that need only counts, and so are computed for every file of the index. */
export type WordFeature =
  | "words"
  | "leadingWords"
  | "titleShare"
  | "definedShare"
  | "spellings"
  | "fields"
  | "definedWords"
  | "typeWords"
  | "nameWords"
  | "folderWords"
  | "definesName"
  | "definesSymbol"
  | "guesses"
  | "patterns"
  | "literals";

/** For each feature, one number for each file. */
export type WordScores = Record<WordFeature, Float32Array>;

type Field = "inText" | "inDefinitions" | "inTypes" | "inNames" | "inFolders";
type Weighting = "weight" | "titleWeight" | "proseWeight";
type Strength = (count: number, file: number) => number;

/** BM25F's weights: how many occurrences in the text one in each field is worth, and its saturation constant. */
const FIELDS = { name: 30, folder: 15, definition: 2, type: 6, saturation: 12 };

export function wordScores({ question, files, terms, spellings, names, needles, definitions }: Findings): WordScores {
  const zeros = (): Float32Array => new Float32Array(files.length);
  const lengths = zeros(), isCode = zeros();
  let totalLength = 1;
  files.forEach(({ termCount, kind }, file) => {
    totalLength += lengths[file] = termCount;
    isCode[file] = Number(kind === "code");
  });
  const meanLength = totalLength / files.length;
  const meanDefinitions = definitions.counts.reduce((sum, count) => sum + count, 1) / (definitions.files.length || 1);
  const definitionCounts = add(zeros(), definitions, (count) => count);
  const anySpelling = [...terms, ...spellings];

  function sum(
    among: FoundTerm[],
    field: Field,
    weighting: Weighting,
    of: (term: FoundTerm, at: number) => Strength,
  ): Float32Array {
    const scores = zeros();
    among.forEach((term, at) => term[weighting] > 0 && add(scores, term[field], of(term, at), term[weighting]));
    return scores;
  }

  function bm25(among: FoundTerm[], field: Field, weighting: Weighting, strength: Strength): Float32Array {
    return sum(among, field, weighting, (term) => {
      // A word that is everywhere in the text may still be in few names, and then tells those apart.
      const worth = (term.idf + idf(term[field].files.length, files.length)) / 2;
      return (count, file) => worth * strength(count, file);
    });
  }

  /** A term's occurrences in all fields are added up before they saturate. */
  function bm25f(): Float32Array {
    const scores = zeros(), counts = zeros();
    for (const term of anySpelling) {
      add(counts, term.inText, (count, file) => count / (0.4 + 0.6 * lengths[file] / meanLength));
      add(counts, term.inDefinitions, Math.sqrt, FIELDS.definition);
      add(counts, term.inTypes, present, FIELDS.type);
      add(counts, term.inNames, present, FIELDS.name);
      add(counts, term.inFolders, present, FIELDS.folder);
      const weight = term.weight * (0.5 + Math.sqrt(term.idf));
      for (const postings of [term.inText, term.inNames, term.inFolders]) {
        for (const file of postings.files) {
          scores[file] += weight * counts[file] / (counts[file] + FIELDS.saturation);
          counts[file] = 0;
        }
      }
    }
    return scores;
  }

  /** How many of all the uses of each title term in code a file has. */
  function share(field: Field): Float32Array {
    return sum(terms, field, "titleWeight", ({ [field]: { files, counts } }) => {
      const all = counts.reduce((sum, count, at) => sum + count * isCode[files[at]], 3);
      return (count) => Math.min(1, count / all);
    });
  }

  function defining(weightOf: (name: FoundName) => number): Float32Array {
    const scores = zeros();
    for (const name of names) {
      add(scores, name.definedIn, present, weightOf(name) * (1 + name.idf) / Math.sqrt(name.definedIn.files.length));
    }
    return scores;
  }

  function holding(kind: Needle["kind"]): Float32Array {
    const scores = zeros();
    for (const needle of needles) {
      if (needle.kind === kind) { for (const file of needle.files) scores[file] += needle.idf; }
    }
    return scores;
  }

  const inText: Strength = (count, file) => saturatedTf(count, lengths[file] / meanLength);
  const inDefinitions: Strength = (count, file) =>
    saturatedTf(count, definitionCounts[file] / meanDefinitions, 1.2, 0.5);
  return {
    words: bm25(terms, "inText", "weight", inText),
    // A question tends to start with its subject.
    leadingWords: sum(
      terms,
      "inText",
      "titleWeight",
      (term, at) => (count, file) => term.idf / (1 + at) * saturatedTf(count, lengths[file] / meanLength, 4, 0.5),
    ),
    titleShare: share("inText"),
    definedShare: share("inDefinitions"),
    spellings: bm25(spellings, "inText", "weight", inText),
    fields: bm25f(),
    definedWords: bm25(anySpelling, "inDefinitions", "weight", inDefinitions),
    typeWords: bm25(anySpelling, "inTypes", "titleWeight", inDefinitions),
    nameWords: bm25(anySpelling, "inNames", "weight", present),
    folderWords: bm25(anySpelling, "inFolders", "proseWeight", present),
    definesName: defining((name) => name.certainty),
    definesSymbol: defining((name) => Number(question.isSymbol && name.inTitle)),
    guesses: holding("guess"),
    patterns: holding("pattern"),
    literals: holding("literal"),
  };
}

function present(): number {
  return 1;
}

function add(scores: Float32Array, { files, counts }: Postings, strength: Strength, weight = 1): Float32Array {
  for (let at = 0; at < files.length; at++) scores[files[at]] += weight * strength(counts[at], files[at]);
  return scores;
}
