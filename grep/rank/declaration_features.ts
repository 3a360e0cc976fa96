import { wordsOf } from "../../lib/text/terms.ts";
import { partsOf } from "../../lib/tree/index/code_terms.ts";
import type { Declaration } from "../parse/declarations.ts";
import type { Findings } from "./look_up.ts";
import { mentionStrength } from "./mentions.ts";
import { type Features, largest } from "../../lib/rank/linear_model.ts";
import { scaled } from "./scaled.ts";
import { passageScores } from "./passage_scores.ts";
import type { ScoredFile } from "./rank_files.ts";

/** A ranked file and its declarations, in line order. */
export interface ParsedFile extends ScoredFile {
  declarations: Declaration[];
}

/** The features for each declaration of each file. Files come in rank order. */
export function declarationFeatures(findings: Findings, parsed: ParsedFile[]): Features[][] {
  const { question } = findings;
  const terms = new Map(findings.terms.map((term) => [term.term, term]));
  const names = new Map(question.names.map((name) => [name.word, name]));
  const knownParts = new Map<string, string[]>();

  /** The share of a name's parts that the question has, those of its title counting double. */
  function covered(name: string): number {
    if (!knownParts.has(name)) knownParts.set(name, partsOf(name));
    const parts = knownParts.get(name)!;
    const asked = parts.reduce((sum, part) => sum + (terms.has(part) ? 1 + terms.get(part)!.titleWeight : 0), 0);
    return asked / 2 / (parts.length || 1);
  }

  const rows = parsed.map(({ file, declarations }) => {
    const scores = passageScores(findings, file, declarations.map(({ commentStart }) => commentStart));
    return declarations.map((_, at): Features => ({
      words: scores.words[at],
      pairs: scores.pairs[at],
      codeWords: scores.codeWords[at],
      guesses: scores.guesses[at] ** 2,
      exact: scores.exact[at] ** 2,
    }));
  });
  scaled(rows.flat());

  parsed.forEach(({ file, score, declarations }, place) => {
    const mentions = question.mentions.filter((one) =>
      one.source !== "module" && mentionStrength(one, findings.files[file].path) > 0.5
    );
    const bestInFile = largest(rows[place].map(({ words }) => words)) || 1;
    declarations.forEach(({ name, symbol, kind, start, end }, at) => {
      const [own, owner = ""] = name.split(".").reverse();
      const named = names.get(own), ownerNamed = names.get(owner);
      rows[place][at].named = named?.certainty ?? 0;
      if (!hasWord(rows[place][at])) return;
      const pointedAt = mentions.map(({ line = 0, within = "", depth }) =>
        depth * (Number(line >= start && line <= end) + Number(within.includes(own) && wordsOf(within).includes(own))) /
        2
      );
      Object.assign(rows[place][at], {
        file: (score - parsed[0].score) / 4,
        wordsInFile: rows[place][at].words / bestInFile,
        crowd: Math.log(declarations.length) / 5,
        namedInTitle: Number(named?.inTitle ?? false),
        ownerNamed: ownerNamed ? (ownerNamed.certainty + Number(ownerNamed.inTitle)) / 2 : 0,
        nameCovered: covered(own),
        ownerCovered: covered(owner),
        pointedAt: largest(pointedAt),
        isSubject: Number(
          symbol !== undefined && !question.asksFor &&
            (question.isSymbol && named?.inTitle || question.reportness === 0 && question.literals.includes(own)),
        ),
        isRoutine: Number(kind === "function" || kind === "method"),
        isLong: Math.log(end - start + 1) / 4,
        isType: Number(kind === "class" || kind === "type"),
      });
    });
  });
  return rows;
}

/** Whether a declaration has a word of the question. A name such as `Any` is a word but gives no term. */
export function hasWord({ words, named, guesses, exact }: Features): boolean {
  return words + guesses + exact > 0 || named === 1;
}
