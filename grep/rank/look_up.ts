import { idf } from "../../lib/rank/bm25.ts";
import type { CodeIndex, Postings } from "../../lib/tree/index/code_index.ts";
import {
  codeTerms,
  COMMENT_EDGE,
  DEFINES_EXACTLY,
  DEFINES_PART,
  DEFINES_TYPE,
  DEFINITION,
  IN_FOLDER,
  NAMED,
} from "../../lib/tree/index/code_terms.ts";
import type { FileRecord } from "../../lib/tree/index/segment.ts";
import type { Needle } from "../match/needle.ts";
import { otherSpellings } from "./other_spellings.ts";
import type { Name, Question, QuestionTerm } from "./question.ts";

/** A term of the question and where it stands. */
export interface FoundTerm extends QuestionTerm {
  idf: number;
  inText: Postings;
  inDefinitions: Postings;
  inTypes: Postings;
  inNames: Postings;
  inFolders: Postings;
}

/** A name in the question and where it is defined, letter for letter. */
export interface FoundName extends Name {
  idf: number;
  definedIn: Postings;
}

/** A needle that occurs, and its IDF by lines. */
export interface FoundNeedle extends Needle {
  idf: number;
}

/** All that the index has on a question. */
export interface Findings {
  question: Question;
  files: FileRecord[];
  terms: FoundTerm[];
  /** Other ways in which code may spell the title's words. */
  spellings: FoundTerm[];
  names: FoundName[];
  needles: FoundNeedle[];
  definitions: Postings;
  commentEdges: Postings;
}

/** A needle on this many lines is worth about an eighth of one on a single line. */
const COMMON_LINES = 300;

export function lookUp(question: Question, needles: Needle[], index: CodeIndex): Findings {
  const total = index.files.length;
  const find = (term: QuestionTerm): FoundTerm => ({
    ...term,
    idf: idf(index.postings(term.term).files.length, total),
    inText: index.postings(term.term),
    inDefinitions: index.postings(DEFINES_PART + term.term),
    inTypes: index.postings(DEFINES_TYPE + term.term),
    inNames: index.postings(NAMED + term.term),
    inFolders: index.postings(IN_FOLDER + term.term),
  });
  const occurs = (term: FoundTerm): boolean =>
    [term.inText, term.inNames, term.inFolders].some(({ files }) => files.length);
  const asked = new Set(question.terms.map(({ term }) => term));
  return {
    question,
    files: index.files,
    terms: question.terms.map(find).filter(occurs),
    spellings: [...otherSpellings(question.titleWords)].filter(([term]) => !asked.has(term))
      .map(([term, weight]) => find({ term, weight, titleWeight: weight, proseWeight: weight })).filter(occurs),
    names: question.names.map((name) => {
      const term = codeTerms(name.word)[0] ?? name.word;
      return {
        ...name,
        idf: idf(index.postings(term).files.length, total),
        definedIn: index.postings(DEFINES_EXACTLY + name.word),
      };
    }).filter(({ definedIn }) => definedIn.files.length > 0),
    needles: needles.map((needle) => ({ ...needle, idf: Math.log1p(COMMON_LINES / (needle.lineCount + 1)) })),
    definitions: index.postings(DEFINITION),
    commentEdges: index.postings(COMMENT_EDGE),
  };
}
