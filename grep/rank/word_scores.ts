import { idf, saturatedTf } from "../../lib/rank/bm25.ts";
import type { Postings } from "../../lib/tree/index/code_index.ts";
import type { Findings, FoundName, FoundTerm } from "./look_up.ts";

/** The rules that need only counts, and so are applied to every file of the index. */
export type WordFeature =
  | "words"
  | "titleWords"
  | "leadingWords"
  | "likelihood"
  | "share"
  | "titleShare"
  | "definedShare"
  | "spellings"
  | "fields"
  | "titleFields"
  | "definedWords"
  | "definedTitleWords"
  | "typeWords"
  | "nameWords"
  | "rareNameWords"
  | "folderWords"
  | "definesName"
  | "definesTitleName"
  | "definesWord"
  | "definesSymbol";

/** For each rule, one number for each file. */
export type WordScores = Record<WordFeature, Float32Array>;

type Field = "inText" | "inDefinitions" | "inTypes" | "inNames" | "inFolders";
type Reading = "weight" | "titleWeight" | "proseWeight";
type Strength = (count: number, file: number) => number;

/** How many occurrences in the text one in each field is worth, and how many make half of a term's full score. */
const FIELDS = { name: 30, folder: 15, definition: 2, type: 6, half: 12 };
const TITLE_FIELDS = { name: 10, folder: 10, definition: 0.5, type: 2, half: 2 };

export function wordScores({ question, files, terms, spellings, names, definitions }: Findings): WordScores {
  const lengths = Float32Array.from(files, ({ termCount }) => termCount);
  const isCode = Uint8Array.from(files, ({ kind }) => Number(kind === "code"));
  const codeLength = lengths.reduce((sum, length, file) => sum + length * isCode[file], 1);
  const meanLength = lengths.reduce((sum, length) => sum + length, 1) / files.length;
  const meanDefinitions = definitions.counts.reduce((sum, count) => sum + count, 1) / (definitions.files.length || 1);
  const definitionCounts = add(new Float32Array(files.length), definitions, (count) => count);
  const anySpelling = [...terms, ...spellings];

  function sum(
    among: FoundTerm[],
    field: Field,
    reading: Reading,
    of: (term: FoundTerm, at: number) => Strength,
  ): Float32Array {
    const scores = new Float32Array(files.length);
    among.forEach((term, at) => term[reading] > 0 && add(scores, term[field], of(term, at), term[reading]));
    return scores;
  }

  function bm25(among: FoundTerm[], field: Field, reading: Reading, strength: Strength): Float32Array {
    return sum(among, field, reading, (term) => {
      // A word that is everywhere in the text may still be in few names, and then tells those apart.
      const worth = (term.idf + idf(term[field].files.length, files.length)) / 2;
      return (count, file) => worth * strength(count, file);
    });
  }

  /** BM25F: a term's occurrences in all fields are added up before they saturate. */
  function acrossFields(reading: Reading, worth: typeof FIELDS): Float32Array {
    const scores = new Float32Array(files.length), counts = new Float32Array(files.length);
    for (const term of anySpelling.filter((term) => term[reading] > 0)) {
      add(counts, term.inText, (count, file) => count / (0.4 + 0.6 * lengths[file] / meanLength));
      add(counts, term.inDefinitions, Math.sqrt, worth.definition);
      add(counts, term.inTypes, present, worth.type);
      add(counts, term.inNames, present, worth.name);
      add(counts, term.inFolders, present, worth.folder);
      const weight = term[reading] * (0.5 + Math.sqrt(term.idf));
      for (const file of term.inText.files.concat(term.inNames.files, term.inFolders.files)) {
        scores[file] += weight * counts[file] / (counts[file] + worth.half);
        counts[file] = 0;
      }
    }
    return scores;
  }

  function defining(how: "exactly" | "loosely", weightOf: (name: FoundName) => number): Float32Array {
    const scores = new Float32Array(files.length);
    for (const name of names) {
      add(scores, name[how], present, weightOf(name) * (1 + name.idf) / Math.sqrt(name[how].files.length));
    }
    return scores;
  }

  const inText: Strength = (count, file) => saturatedTf(count, lengths[file] / meanLength);
  const inDefinitions: Strength = (count, file) =>
    saturatedTf(count, definitionCounts[file] / meanDefinitions, 1.2, 0.5);
  const inCode = ({ files, counts }: Postings): number =>
    counts.reduce((sum, count, at) => sum + count * isCode[files[at]], 1);
  const usesInCode = terms.map(({ inText }) => inCode(inText));
  const shareOf = (all: number): Strength => (count) => Math.min(1, count / (all + 2));
  return {
    words: bm25(terms, "inText", "weight", inText),
    titleWords: bm25(terms, "inText", "titleWeight", inText),
    // A question tends to start with its subject.
    leadingWords: sum(
      terms,
      "inText",
      "titleWeight",
      (term, at) => (count, file) => term.idf / (1 + at) * saturatedTf(count, lengths[file] / meanLength, 4, 0.5),
    ),
    // How much more often than the code as a whole a file uses each term, and how many of all its uses it has.
    likelihood: sum(
      terms,
      "inText",
      "weight",
      (_, at) => (count, file) => Math.log1p(count / (lengths[file] + 500) * codeLength / usesInCode[at]),
    ),
    share: sum(terms, "inText", "weight", (_, at) => (count) => Math.sqrt(Math.min(1, count / (usesInCode[at] + 3)))),
    titleShare: sum(terms, "inText", "titleWeight", (_, at) => shareOf(usesInCode[at])),
    definedShare: sum(terms, "inDefinitions", "titleWeight", (term) => shareOf(inCode(term.inDefinitions))),
    spellings: bm25(spellings, "inText", "weight", inText),
    fields: acrossFields("weight", FIELDS),
    titleFields: acrossFields("titleWeight", TITLE_FIELDS),
    definedWords: bm25(anySpelling, "inDefinitions", "weight", inDefinitions),
    definedTitleWords: bm25(anySpelling, "inDefinitions", "titleWeight", inDefinitions),
    typeWords: bm25(anySpelling, "inTypes", "titleWeight", inDefinitions),
    nameWords: bm25(anySpelling, "inNames", "weight", present),
    rareNameWords: sum(anySpelling, "inNames", "titleWeight", (term) => () => term.idf),
    folderWords: bm25(anySpelling, "inFolders", "proseWeight", present),
    definesName: defining("exactly", (name) => name.certainty),
    definesTitleName: defining("exactly", (name) => name.inTitle ? name.certainty : 0),
    definesWord: defining("loosely", (name) => name.inTitle ? 1 : name.certainty / 2),
    definesSymbol: defining("exactly", (name) => Number(question.isSymbol && name.inTitle)),
  };
}

function present(): number {
  return 1;
}

function add(scores: Float32Array, { files, counts }: Postings, strength: Strength, weight = 1): Float32Array {
  for (let at = 0; at < files.length; at++) scores[files[at]] += weight * strength(counts[at], files[at]);
  return scores;
}
