import type { Findings } from "./look_up.ts";
import { type Features, largest } from "../../lib/rank/linear_model.ts";

const SET_ASIDE = /(?:^|[/_.-])(?:compat|legacy|deprecated|extern|third_?party|vendored|generated|min|pb2?)[/_.]/i;
const ONLY_DECLARES = /\.(?:d\.[cm]?ts|pyi|h|hpp)$|(?:^|\/)(?:types?|contracts?|interfaces?)[./]/i;
const PACKAGE_FILE = /(?:^|\/)(?:__init__\.py|index\.\w+|mod\.rs|package-info\.java)$/;
/** The top folder, or the next if the top one only groups a project's parts. */
const PART = /^(?:(?:packages|crates|src|libs?|modules|apps)\/)?[^/]*\/|^/;
const VERSION_FOLDER = /^((?:[^/]*\/)*?)v(\d+)\//;
/** More terms on a line than people write. */
const MINIFIED = 60;

/** What makes each of these files a likely answer to any question. */
export function priors({ files, question, definitions }: Findings, close: number[]): Features[] {
  const languageShare = shareOfCode((path) => path.slice(path.lastIndexOf(".") + 1), () => 1);
  const partShare = shareOfCode((path) => PART.exec(path)![0], (lines) => Math.min(lines, 2000));

  /** How large a file's group is beside the largest group of code, from 0 to 1. */
  function shareOfCode(groupOf: (path: string) => string, sizeOf: (lines: number) => number): (path: string) => number {
    const sizes = new Map<string, number>();
    for (const { path, kind, lineCount } of files) {
      const group = kind === "code" ? groupOf(path) : undefined;
      if (group !== undefined) sizes.set(group, (sizes.get(group) ?? 0) + sizeOf(lineCount));
    }
    const most = largest([...sizes.values()]) || 1;
    return (path) => Math.sqrt((sizes.get(groupOf(path)) ?? 0) / most);
  }

  const versions = close.map((file) => VERSION_FOLDER.exec(files[file].path));
  return close.map((file, at) => {
    const { path, kind, termCount, lineCount } = files[file];
    const isAskedFor = kind === question.asksFor;
    const is = (other: string): number => Number(kind === other && !isAskedFor);
    const [, parent, version] = versions[at] ?? [];
    const hasSuccessor = versions.some((other) => other && other[1] === parent && Number(other[2]) > Number(version));
    return {
      isTest: is("test"),
      isExample: is("example"),
      isDoc: is("doc"),
      isData: is("data"),
      isSetAside: Number(SET_ASIDE.test(path) || termCount > lineCount * MINIFIED),
      isSuperseded: Number(hasSuccessor && !question.titleWords.includes(`v${version}`)),
      onlyDeclares: Number(ONLY_DECLARES.test(path)),
      isPackageFile: Number(PACKAGE_FILE.test(path)),
      mainLanguage: isAskedFor ? 1 : languageShare(path),
      mainPart: isAskedFor ? 1 : partShare(path),
      length: Math.log1p(Math.min(termCount, 30_000)) / 5,
      definitions: Math.log1p(Math.min(definitions.countIn(file), 300)) / 5,
      depth: Math.log(path.split("/").length),
    };
  });
}
