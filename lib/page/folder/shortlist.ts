import { documentFormatOf } from "../../formats/formats.ts";
import { clausesOf, guessesFor } from "../../rank/clauses.ts";
import { namesIn } from "../../rank/names.ts";
import type { CodeIndex } from "../../tree/index/code_index.ts";
import { codeTerms, codeTermsOf } from "../../tree/index/code_terms.ts";
import type { FileRecord } from "../../tree/index/segment.ts";
import { wordsOf } from "../../text/terms.ts";
import { TITLE_LINE, withHyphensJoined } from "./lines.ts";
import { type Ask, scoreDocuments } from "./score_documents.ts";

/** For one question: how many documents are read, of what length in all, and how near to the best they must score. */
const MOST_DOCUMENTS = 10, MOST_TERMS = 40_000, LEAST_SHARE = 0.65;
/** These are read whatever their length. */
const SURE_DOCUMENTS = 2;
/** A name in more documents than this is a subject, and only its best document is sure to be read. */
const RARE_NAME_DOCUMENTS = 4;
/** Lists of what other documents hold, and whole manuals on one page. */
const REPEATS_OTHERS =
  /(?:^|\/)(?:(?:gen|book|py-mod|search[-_]?|keyword_|permuted)index[^/]*|sitemap[^/]*|(?:all|print|contents)\.(?:html|json)|llms-full\.txt)(?:\.gz)?$/i;
const SECONDARY_SHARE = 0.6;
/** Release notes name everything and explain little. They count in full if the question asks about a change. */
const RELEASE_NOTES = /(?:^|\/)(?:change(?:s|log)|history|news|whatsnew|release(?:s|log|[-_]?notes|-\d+)|relnotes)\b/i;
const ASKS_OF_CHANGE =
  /\b(?:v|in |to |from )\d+\.\d|\b(?:version|release|change|new|added|introduce|deprecat|remove|fix|since)/i;
const RELEASE_NOTES_SHARE = 0.8;
/** The form of a document that reads best comes first. */
const FORMS = ["html", "markdown", "text", "pdf"];

/** The documents whose passages are worth ranking, as places in the index's files. Each question's take turns. */
export function shortlist(index: CodeIndex, asks: Ask[]): number[] {
  const lists = asks.flatMap((ask) => {
    const clauses = clausesOf(ask.question);
    // The parts of a question may be answered in different documents.
    const parts = clauses.length > 1 ? clauses : [];
    const own = parts.map((question) =>
      shortlistFor(index, { question, expect: guessesFor(question, clauses, ask.expect) })
    );
    return [shortlistFor(index, ask), ...own.map((list) => list.slice(0, SURE_DOCUMENTS))];
  });
  const inTurns = lists.flatMap((list) => list.map((file, place) => ({ file, place })));
  return [...new Set(inTurns.sort((a, b) => a.place - b.place).map(({ file }) => file))];
}

function shortlistFor(index: CodeIndex, ask: Ask): number[] {
  const { files } = index;
  const isSecondary = ({ path, secondary }: FileRecord): boolean =>
    REPEATS_OTHERS.test(path) || secondary === "lock" || secondary === "translation" || secondary === "vendored";
  const shareOf = (record: FileRecord): number =>
    isSecondary(record)
      ? SECONDARY_SHARE
      : RELEASE_NOTES.test(record.path) && !ASKS_OF_CHANGE.test(ask.question)
      ? RELEASE_NOTES_SHARE
      : 1;
  const scored = scoreDocuments(index, ask)
    .map(({ file, score }) => ({ file, score: score * shareOf(files[file]) }))
    .sort((a, b) => b.score - a.score);
  const formOf = bestForms(index, codeTermsOf([ask.question, ...ask.expect].join(" ")));
  const chosen = new Set<number>();
  let terms = 0;
  for (const { file: found, score } of scored) {
    const file = formOf(found);
    if (chosen.size >= MOST_DOCUMENTS || score < scored[0].score * LEAST_SHARE) break;
    const { termCount } = files[file];
    if (chosen.has(file) || chosen.size >= SURE_DOCUMENTS && terms + termCount > MOST_TERMS) continue;
    chosen.add(file);
    // One long document must leave room for the short ones after it.
    terms += Math.min(termCount, MOST_TERMS / 2);
  }
  const places = new Map(scored.map(({ file }, place) => [file, place]));
  for (const { text } of namesIn(ask.question).filter(({ isDistinctive }) => isDistinctive)) {
    const all = holdersOf(index, text).sort((a, b) => (places.get(a) ?? Infinity) - (places.get(b) ?? Infinity) || 0);
    const primary = all.filter((file) => !isSecondary(files[file]));
    const holders = [...new Set((primary.length > 0 ? primary : all).map(formOf))];
    if (holders.length <= RARE_NAME_DOCUMENTS) holders.forEach((file) => chosen.add(file));
    else if (!holders.some((file) => chosen.has(file))) chosen.add(holders[0]);
  }
  return [...chosen];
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

/** Every document that may hold a text, in any letter case, with any hyphens and as part of longer words. */
export function mayHold(index: CodeIndex, text: string): number[] {
  let files = [...index.files.keys()];
  for (const fragment of new Set(text.normalize("NFKC").match(/[\p{L}\p{N}]{2,}/gu))) {
    const terms = index.wordsContaining(fragment, { acrossUnderscores: true }).map((word) => codeTermsOf(word)[0]);
    // The index does not say where stop words are.
    if (terms.length > 2000 || terms.includes(undefined!)) continue;
    const holders = new Set([...new Set(terms)].flatMap((term) => index.postings(term).files));
    files = files.filter((file) => holders.has(file));
  }
  return files;
}
