/** A defined name or the text of an import, with its line. */
export interface Landmark {
  line: number;
  text: string;
  isImport: boolean;
}

// Every repeat below is bounded, and a match starts only at the start of a line, so the cost is linear in the text.
const NAME = String.raw`([\w$]{1,80})`;
const MODIFIERS =
  String.raw`(?:(?:export|default|declare|pub(?:\([\w ]{1,20}\))?|public|private|protected|internal|static|abstract|` +
  String
    .raw`final|sealed|partial|readonly|async|unsafe|const|extern|open|data|case|override|inline|local|typedef) ){0,5}`;
const KEYWORD = "def(?:p|n|un|macrop?|module|protocol)?|class|struct|enum|interface|trait|type|fn|func|fun|function|" +
  "module|object|record|protocol|union|sub|newtype|data|actor|typealias|macro_rules!|# ?define";
const RECEIVER = String
  .raw`(?:\([^)\n]{1,80}\) |<[^\n(]{1,60}> (?:[\w<>]{1,40}\.)?|(?:\w{1,40}(?:\.|::?)){1,6}|[A-Z]{2,20}_[A-Z_]{2,20} (?=\w))?`;

const IMPORT = String.raw`[ \t]{0,8}(?:import|from|(?:pub )?use|using|alias|require(?:_relative|_once)?|# ?include)` +
  String.raw`[ (]([^\n]{1,200})|(?:export|\}|const|var|let) [^\n]{0,120}?(?:from |require\()(["'][^\n]{1,200})`;
const BY_KEYWORD = String.raw`[ \t]{0,24}${MODIFIERS}(?:${KEYWORD})[ *&]{1,3}${RECEIVER}${NAME}` +
  String.raw`(?![\w$]| [a-z]{1,20} [a-z]{1,20} [a-z]{1,20} | \*|[^\n=(]{0,80}[\w\]][;,]\n)`;
const TOP_VARIABLE = String.raw`(?:(?:export |pub )?(?:const|let|var|static|val) )?(?:[\w$]{1,40}\.){0,3}${NAME}` +
  String.raw`(?:(?::[^\n=]{1,80})? =[ \n]| :: )`;
const NO_STATEMENT = String.raw`(?!(?:if|else|for|foreach|while|do|switch|case|catch|return|throw|new|await|yield|` +
  String.raw`using|lock|function|delete|sizeof|typeof)\b)`;
const TYPED_FUNCTION = String.raw`[ \t]{0,12}${NO_STATEMENT}(?:[\w[][\w:<>,.?*&[\]]{0,60} ){1,7}[*&]{0,2}` +
  String.raw`(?:\w{1,40}::){0,3}${NAME}(?:<[\w, ]{1,60}>)?\((?![^\n]{0,200}\)[;,]\n)`;
const METHOD = String
  .raw`[ \t]{0,8}${NO_STATEMENT}#?${NAME}(?:<[^\n(]{1,80}>)?\([^\n()"']{0,200}\)(?::[^\n]{1,120}|\s{0,9})\{`;

const inLines = (...forms: string[]): RegExp => new RegExp(`\\n(?:${forms.join("|")})`, "g");
const WITH_KEYWORDS = inLines(IMPORT, BY_KEYWORD, TOP_VARIABLE);
const WITH_BRACES = inLines(IMPORT, BY_KEYWORD, TOP_VARIABLE, TYPED_FUNCTION, METHOD);
/** Languages in which a function or a method can start without a keyword. */
const BRACE_LANGUAGE = /\.(?:[ch](?:c|h|pp|xx|\+\+)?|cu|mm?|cs|java|dart|groovy|[cm]?[jt]sx?|vue|svelte|(?:ba|z)?sh)$/i;

/**
 * The definitions and imports of a source file, guessed from how its lines start. This is rougher than a parser and
 * far cheaper, so every file can have it.
 */
export function landmarksOf(path: string, source: string): Landmark[] {
  const text = `\n${source}\n`;
  const landmarks: Landmark[] = [];
  let line = 1, lineStart = 0;
  for (const match of text.matchAll(BRACE_LANGUAGE.test(path) ? WITH_BRACES : WITH_KEYWORDS)) {
    for (; lineStart < match.index; line++) lineStart = text.indexOf("\n", lineStart + 1);
    const imported = match[1] ?? match[2];
    landmarks.push({ line, text: imported ?? match[3] ?? match[4] ?? match[5] ?? match[6], isImport: !!imported });
  }
  return landmarks;
}
