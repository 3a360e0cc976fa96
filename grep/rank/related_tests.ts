import { identifierParts } from "../../lib/text/terms.ts";
import type { CodeIndex } from "../../lib/tree/index/code_index.ts";
import { wholeTerm } from "../../lib/tree/index/code_terms.ts";
import { isCode, moduleOf } from "../../lib/tree/index/file_kind.ts";
import type { ScoredFile } from "./rank_files.ts";
import type { RankedDeclaration } from "./ranked.ts";

/** The names that a test must have to be using a declaration: its own and, if that is one word, its class's or file's. */
function namesOfUse({ symbol, path }: RankedDeclaration): string[] {
  if (!symbol) return [];
  const [own, owner = moduleOf(path).name] = symbol.split(".").reverse();
  if (/^(?:__\w+__|constructor|initialize)$/.test(own)) return [owner];
  return identifierParts(own).length > 1 ? [own] : [own, owner];
}

/**
 * The test files that use one of the declarations, by the index. Those of the best declaration come first, then those
 * named after its file, and then those that match the question best.
 */
export function testsUsing(declarations: RankedDeclaration[], ranked: ScoredFile[], index: CodeIndex): ScoredFile[] {
  const tests = ranked.filter(({ file, path }) => index.files[file].kind === "test" && isCode(path));
  return [
    ...new Set(declarations.flatMap((declaration) => {
      const postings = namesOfUse(declaration).map((name) => index.postings(wholeTerm(name)));
      const using = postings.length ? tests.filter(({ file }) => postings.every((one) => one.countIn(file))) : [];
      const tested = wholeTerm(moduleOf(declaration.path).name);
      const isNamesake = ({ path }: ScoredFile): number =>
        Number(wholeTerm(moduleOf(path).name.replace(/^tests?_|[._-]?(?:tests?|spec)$/i, "")) === tested);
      return using.sort((a, b) => isNamesake(b) - isNamesake(a));
    })),
  ];
}
