import type { Findings } from "./look_up.ts";
import { type Features, largest } from "../../lib/rank/linear_model.ts";

const ONLY_DECLARES = /\.(?:d\.[cm]?ts|pyi|h|hpp)$|(?:^|\/)(?:types?|contracts?|interfaces?)[./]/i;
const PACKAGE_FILE = /(?:^|\/)(?:__init__\.py|index\.\w+|mod\.rs|package-info\.java)$/;
/** The top folder, or the next if the top one only groups a project's parts. */
const PART = /^(?:(?:packages|crates|src|libs?|modules|apps)\/)?[^/]*\/|^/;
/** A library that keeps its major versions side by side. The versions of an API are all in use, and do not count. */
const MAJOR_VERSION = /^(?!.*(?:api|rout|controller|handler|endpoint|service|server))((?:[^/]*\/)*?src\/)v(\d+)\//i;
/** Schemas, queries, templates, and scripts that build or deploy. They belong to a project whatever its language. */
const SUPPORTING =
  /\.(?:sql|proto|graphqls?|gql|prisma|thrift|tf|hcl|gradle(?:\.kts)?|cmake|mk|nix|(?:ba)?sh|ps1|erb|haml|slim|ejs|hbs|j2|jinja2?|twig|liquid|mustache|njk|pug|tm?pl|gohtml|cshtml|h?eex|scss|less|dockerfile)$|(?:^|\/)(?:(?:Docker|Container|Make|Jenkins|Proc|Gem|Rake|Vagrant|Caddy|[Jj]ust)file)[^/]*$/;
/** Data that nobody writes by hand. */
const BULK = /\.(?:[ct]sv|jsonl|svg|map|log|dat|snap|patch|diff|out|e?ps|ai|hdr)$/i;
const ABOUT_SET_UP =
  /^(?:ci|workflows?|pipelines?|docker\w*|containers?|compose|kubernetes|k8s|helm|terraform|deploy\w*|provision\w*|manifests?|config\w*|settings?|sql|tables?|columns?|schemas?|migrations?|constraints?|templates?|ya?ml|xml|proto\w*|pinned|dependenc\w+|github|gradle|maven|nginx)$/;

const SAMPLED_FILES = 5000;

/** What makes each of these files a likely answer to any question. */
export function priors({ files, question, definitions }: Findings, close: number[]): Features[] {
  const languageShare = shareOfCode((path) => path.slice(path.lastIndexOf(".") + 1), () => 1);
  const partShare = shareOfCode((path) => PART.exec(path)![0], (lines) => Math.min(lines, 2000));

  /** How large a file's group is beside the largest group of code, from 0 to 1. */
  function shareOfCode(groupOf: (path: string) => string, sizeOf: (lines: number) => number): (path: string) => number {
    const sizes = new Map<string, number>();
    for (let file = 0; file < files.length; file += Math.ceil(files.length / SAMPLED_FILES)) {
      const { path, kind, lineCount } = files[file];
      const group = kind === "code" ? groupOf(path) : undefined;
      if (group !== undefined) sizes.set(group, (sizes.get(group) ?? 0) + sizeOf(lineCount));
    }
    const most = largest([...sizes.values()]) || 1;
    return (path) => Math.sqrt((sizes.get(groupOf(path)) ?? 0) / most);
  }

  const majors = close.map((file) => MAJOR_VERSION.exec(files[file].path));
  function isOldMajor(path: string): boolean {
    const [, source, version] = MAJOR_VERSION.exec(path) ?? [];
    return !question.titleWords.includes(`v${version}`) &&
      majors.some((other) => other && other[1] === source && Number(other[2]) > Number(version));
  }

  const isAboutSetUp = question.titleWords.some((word) => ABOUT_SET_UP.test(word));
  return close.map((file) => {
    const { path, kind, termCount } = files[file];
    const isAskedFor = kind === question.asksFor;
    const is = (other: string): number => Number(kind === other && !isAskedFor);
    const isSupporting = kind === "data" ? !BULK.test(path) : kind === "code" && SUPPORTING.test(path);
    return {
      isTest: is("test"),
      isExample: is("example"),
      isDoc: is("doc"),
      isSupporting: Number(isSupporting),
      setUpAsked: Number(isSupporting && isAboutSetUp),
      isOldMajor: Number(isOldMajor(path)),
      onlyDeclares: Number(ONLY_DECLARES.test(path)),
      isPackageFile: Number(PACKAGE_FILE.test(path)),
      mainLanguage: isAskedFor || isSupporting ? 1 : languageShare(path),
      mainPart: isAskedFor || isSupporting ? 1 : partShare(path),
      length: Math.log1p(Math.min(termCount, 30_000)) / 5,
      definitions: Math.log1p(Math.min(definitions.countIn(file), 300)) / 5,
      depth: Math.log(path.split("/").length),
    };
  });
}
