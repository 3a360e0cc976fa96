import { documentFormatOf } from "../../formats/formats.ts";
import { clausesOf, guessesFor } from "../../rank/clauses.ts";
import { namesIn } from "../../rank/names.ts";
import type { CodeIndex } from "../../tree/index/code_index.ts";
import { codeTerms, codeTermsOf } from "../../tree/index/code_terms.ts";
import { wordsOf } from "../../text/terms.ts";
import { REPEATS_OTHERS } from "./documents.ts";
import { TITLE_LINE, withHyphensJoined } from "./lines.ts";
import type { Ask } from "../../select/choice.ts";
import { scoreDocuments } from "./score_documents.ts";

/** For one question: how many documents are read, of what length in all, and how near to the best they must score. */
const MOST_DOCUMENTS = 10, MOST_TERMS = 40_000, LEAST_SHARE = 0.65;
const MOST_IN_SMALL_FOLDER = 30;
/** These are read whatever their length. */
const SURE_DOCUMENTS = 2;
/** A name in more documents than this is a subject, and only its best document is sure to be read. */
const RARE_NAME_DOCUMENTS = 4;
/** For those that repeat others, and for copies, translations and lock files. */
const SECONDARY_WEIGHT = 0.6;
/** Release notes name everything and explain little. They count in full if the question asks about a change. */
const RELEASE_NOTES = /(?:^|\/)(?:change(?:s|log)|history|news|whatsnew|release(?:s|log|[-_]?notes|-\d+)|relnotes)\b/i;
const ASKS_OF_CHANGE =
  /\b(?:v|in |to |from )\d+\.\d|\b(?:version|release|change|new|added|introduce|deprecat|remove|fix|since)/i;
const RELEASE_NOTES_WEIGHT = 0.8;
/** How much a document's score counts beside those of its passages. Words alone say less without guesses. */
const PRIOR_WEIGHT = { withGuesses: 7, alone: 3 };
/** The form of a document that reads best comes first. */
const FORMS = ["html", "markdown", "text", "pdf"];

/** A place in the index's files, and a logit for all of that document's passages: 0 for the best, and else below. */
export interface Shortlisted {
  file: number;
  prior: number;
}

/** The documents whose passages are worth ranking, the best first. */
export function shortlist(index: CodeIndex, asks: Ask[]): Shortlisted[] {
  const all = asks.flatMap((ask) => {
    const clauses = clausesOf(ask.question);
    // The parts of a question may be answered in different documents.
    const ofParts = (clauses.length > 1 ? clauses : []).flatMap((question) =>
      shortlistFor(index, { question, expect: guessesFor(question, clauses, ask.expect) }).slice(0, SURE_DOCUMENTS)
    );
    return shortlistFor(index, ask).concat(ofParts);
  });
  return [...Map.groupBy(all.sort((a, b) => b.prior - a.prior), ({ file }) => file).values()].map(([best]) => best);
}

function shortlistFor(index: CodeIndex, ask: Ask): Shortlisted[] {
  const { files } = index, asksOfChange = ASKS_OF_CHANGE.test(ask.question);
  function weightOf(file: number): number {
    const { path, secondary } = files[file];
    if (REPEATS_OTHERS.test(path) || secondary && secondary !== "generated") return SECONDARY_WEIGHT;
    return !asksOfChange && RELEASE_NOTES.test(path) ? RELEASE_NOTES_WEIGHT : 1;
  }
  const scored = scoreDocuments(index, ask).map(({ file, score }) => ({ file, score: score * weightOf(file) }))
    .sort((a, b) => b.score - a.score);
  const shares = new Map(scored.map(({ file, score }) => [file, score / scored[0].score]));
  const formOf = bestForms(index, codeTermsOf([ask.question, ...ask.expect].join(" ")));
  const chosen = new Map<number, number>();
  let terms = 0;
  for (const [found, share] of shares) {
    if (chosen.size >= MOST_DOCUMENTS || share < LEAST_SHARE) break;
    const file = formOf(found), { termCount } = files[file];
    if (chosen.has(file) || chosen.size >= SURE_DOCUMENTS && terms + termCount > MOST_TERMS) continue;
    chosen.set(file, share);
    // One long document must leave room for the short ones after it.
    terms += Math.min(termCount, MOST_TERMS / 2);
  }
  for (const { text } of namesIn(ask.question).filter(({ isDistinctive }) => isDistinctive)) {
    const all = holdersOf(index, text).sort((a, b) => (shares.get(b) ?? 0) - (shares.get(a) ?? 0));
    const primary = all.filter((file) => weightOf(file) === 1);
    const holders = [...new Set((primary.length > 0 ? primary : all).map(formOf))];
    const wanted = holders.length <= RARE_NAME_DOCUMENTS
      ? holders
      : holders.some((file) => chosen.has(file))
      ? []
      : [holders[0]];
    for (const file of wanted) if (!chosen.has(file)) chosen.set(file, LEAST_SHARE);
  }
  // A small folder is read whole, so that the encoder or Jev can find an answer that is in other words.
  if (files.reduce((sum, { termCount }) => sum + termCount, 0) <= MOST_TERMS) {
    const others = [...files.keys()].filter((file) => weightOf(file) === 1 && !files[file].failure).map(formOf);
    if (others.length <= MOST_IN_SMALL_FOLDER) {
      for (const file of others) if (!chosen.has(file)) chosen.set(file, LEAST_SHARE);
    }
  }
  const weight = ask.expect.length > 0 ? PRIOR_WEIGHT.withGuesses : PRIOR_WEIGHT.alone;
  return [...chosen].map(([file, share]) => ({ file, prior: weight * Math.log(share) }));
}

/** The documents that have all the words of a name in one passage. */
function holdersOf(index: CodeIndex, name: string): number[] {
  const [rarest, ...others] = wordsOf(withHyphensJoined(name)).flatMap((word) => codeTerms(word).slice(0, 1))
    .map((term) => index.postings(term)).sort((a, b) => a.files.length - b.files.length);
  return rarest?.files.filter((file) => {
    let lines = rarest.linesIn(file).filter((line) => line >= TITLE_LINE);
    for (const postings of others) {
      const held = new Set(lines.length > 0 ? postings.linesIn(file) : []);
      lines = lines.filter((line) => held.has(line));
    }
    return lines.length > 0;
  }) ?? [];
}

/**
 * Manuals ship `guide.html` beside `guide.txt`. This gives the best form of a document: a file of the same name and of
 * like length that has all the `terms` that it has.
 */
function bestForms(index: CodeIndex, terms: string[]): (file: number) => number {
  const { files } = index;
  const stemOf = (file: number): string => files[file].path.replace(/(?:\.\w+)?(?:\.gz)?$/, "");
  const rankOf = (file: number): number => FORMS.indexOf(documentFormatOf(files[file].path)!) >>> 0;
  const namesakes = Map.groupBy(files.keys(), stemOf);
  const standsFor = (better: number, file: number): boolean => {
    const [own, other] = [files[file].termCount, files[better].termCount];
    // A short settings file may share every word with its manual, and still have the value.
    const isAlike = own < other * 4 && (rankOf(file) < FORMS.length || own > other / 2);
    const asked = terms.map((term) => index.postings(term)).filter((postings) => postings.countIn(file) > 0);
    return isAlike && asked.every((postings) => postings.countIn(better) > 0);
  };
  return (file) =>
    namesakes.get(stemOf(file))!.filter((other) => rankOf(other) < rankOf(file) && standsFor(other, file))
      .sort((a, b) => rankOf(a) - rankOf(b))[0] ?? file;
}
