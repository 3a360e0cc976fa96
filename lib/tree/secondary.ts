/** Why a file is searched but ranks last: nobody on the project wrote it, or it repeats another file. */
export type Secondary = "vendored" | "generated" | "lock" | "translation";
/** As they are numbered in storage. */
export const SECONDARIES: readonly (Secondary | undefined)[] = [
  undefined,
  "vendored",
  "generated",
  "lock",
  "translation",
];

const anyOf = (words: string): string => `(?:${words.replaceAll(" ", "|")})`;

const LOCK = new RegExp(
  `\\.lock(?:file|\\.(?:json|hcl|ya?ml))?$|[-.]lock\\.(?:json|ya?ml|toml)$|(?:^|/)` +
    anyOf("go(?:\\.work)?\\.sum npm-shrinkwrap\\.json Package\\.resolved verification-metadata\\.xml") + "$",
);
const GENERATED_NAME = new RegExp(
  `(?:${
    anyOf(
      "[.-]min\\.(?:m?js|css) \\.(?:[cm]?[jt]s|css)\\.map \\.pb(?:\\.gw)?\\.(?:go|cc|h|swift|dart) _pb2(?:_grpc)?\\.pyi? " +
        "\\.(?:g|freezed)\\.(?:dart|cs) \\.[Dd]esigner\\.(?:cs|vb) [._]generated\\.\\w+ \\.snap \\.pbxproj " +
        "(?:^|/)(?:gradlew|mvnw)(?:\\.bat|\\.cmd)?",
    )
  })$|(?:^|/)_*generated_*/`,
);
/** A comment that speaks of the file itself. One about an "auto-generated id" does not count. */
const GENERATED_MARKER = new RegExp(
  String.raw`^[ \t]*(?:[/*#;%!<'"-]+|\(\*)[ \t*!=]*(?:` + [
    String.raw`.{0,80}@generated\b`,
    String.raw`<auto-?generated`,
    String.raw`.{0,80}generated.{0,160}\b(?:do not|don't|must not) (?:edit|modify)`,
    String.raw`.{0,40}\bdo not (?:edit|modify).{0,120}generated`,
    String
      .raw`.{0,20}\bthis (?:\w+ )?(?:file|code|class) (?:is|was|has been) (?:auto-?|automatically |machine[ -])?generated`,
    // Not the end of a sentence from the line above.
    String.raw`(?<![a-z]{2} [a-z]+\n.{0,9})(?:auto-?|automatically )generated (?:by|from|file|code)\b`,
  ].join("|") + ")",
  "im",
);
/** Room for a licence above the marker. */
const MARKER_WITHIN = 1500;
const MAY_BE_MINIFIED = /\.(?:[cm]?js|css)$/;
const MINIFIED_LINE_LENGTH = 250;

/** The languages that software is commonly translated into. English counts as the original. */
const LANGUAGE = anyOf(
  "af ar az be bg bn bs ca cs cy da de el eo es et eu fa fi fil fr ga gl he hi hr hu hy id is it iw ja ka kk km kn ko ku " +
    "lt lv mk mn mr ms my nb ne nl nn no pa pl pt ro ru si sk sl sq sr sv sw ta te th tl tr ug uk ur uz vi zh",
) + "(?:[-_@][A-Za-z]{2,5}){0,2}";
const TRANSLATION = new RegExp([
  String.raw`\.(?:pot?|xlf|xliff|xcstrings)$`,
  `(?:^|/)_?${anyOf("locales? i18n l10n langs? languages translations? messages")}/(?:.*[/._])?` +
  String.raw`(?!en[-_])(?<!en_)(?:${LANGUAGE}|[a-z]{2,3}[-_][A-Z]{2})(?:/|\.\w+$)`,
  String.raw`(?:^|/)(?:values-${LANGUAGE}/|${LANGUAGE}\.lproj/)`,
  String.raw`[._]${LANGUAGE}\.(?:properties|resx|arb|mdx?|rst)$|(?:^|/)README[-_]${LANGUAGE}\.`,
  String.raw`(?:^|/)(?:docs?|content)/${LANGUAGE}/.*\.(?:mdx?|rst|adoc|html)$`,
].join("|"));

/** What a file's own name and text tell. The walk knows what its folders and `.gitattributes` tell. */
export function secondaryOf(path: string, text: string, lineCount: number): Secondary | undefined {
  if (LOCK.test(path)) return "lock";
  if (TRANSLATION.test(path)) return "translation";
  // A marker in a here-document or a long string is one that the program writes.
  const [head] = text.slice(0, MARKER_WITHIN).split(/<<|= *[a-z]?(?:"""|`)/, 1);
  const isMarked = /generated/i.test(head) && GENERATED_MARKER.test(head);
  const isMinified = text.length > lineCount * MINIFIED_LINE_LENGTH + 1000 && MAY_BE_MINIFIED.test(path);
  return isMarked || isMinified || GENERATED_NAME.test(path) ? "generated" : undefined;
}
