/** A defined name or the text of an import, with its line. */
export interface Landmark {
  line: number;
  text: string;
  place: "import" | "type" | "definition";
}

/** What stands out in a source file. */
export interface Landmarks {
  names: Landmark[];
  /** In turn, the first line of a comment and the first line after it. */
  commentEdges: number[];
}

// Every repeat below is bounded, and a match starts only at the start of a line, so the cost is linear in the text.
const raw = String.raw;
const NAME = raw`([\w$]{1,80})`;
const MODIFIERS = raw`(?:(?:export|default|declare|pub(?:\([\w ]{1,20}\))?|public|private|protected|internal|static|` +
  raw`abstract|final|sealed|partial|readonly|async|unsafe|const|extern|open|data|case|override|inline|local|suspend|` +
  raw`typedef|enum|template ?<[^\n]{0,120}>) ){0,5}`;
const QUALIFIER = raw`(?:\([^)\n]{1,80}\) |<[^\n(]{1,60}> (?:[\w<>]{1,40}\.)?|(?:\w{1,40}(?:\.|::?)){1,6})?`;
/** Not a sentence that starts with a keyword, nor a variable of a `struct` type. */
const IS_DEFINED = raw`(?![\w$]| [a-z]{1,20} [a-z]{1,20} [a-z]{1,20} | ?\*|[^\n=({]{0,80}[\w\]][;,]\n)`;

const IMPORT = raw`[ \t]{0,8}(?:import|from|(?:pub )?use|using|alias|require(?:_relative|_once)?|# ?include)` +
  raw`[ (]([^\n]{1,200})|(?:export|\}|const|var|let|local) [^\n]{0,120}?(?:from |require\(|@import\()(["'][^\n]{1,200})`;
const TYPE = raw`[ \t]{0,24}${MODIFIERS}(?:class|struct|enum|interface|trait|type|module|object|record|protocol|` +
  raw`union|newtype|data|actor|typealias|defmodule|defprotocol) ${QUALIFIER}(?:[A-Z]{2,20}_[A-Z_]{2,20} (?=\w))?` +
  NAME + IS_DEFINED;
const FUNCTION = raw`[ \t]{0,24}${MODIFIERS}(?:def(?:p|macrop?)?|fn|func|fun|function|sub|macro_rules!|# ?define)` +
  raw`[ *&]{1,3}${QUALIFIER}${NAME}`;
const TOP_VARIABLE = raw`(?:(?:export |pub )?(?:const|let|var|static|val) )?(?:[\w$]{1,40}\.){0,3}${NAME}` +
  raw`(?:(?::[^\n=]{1,80})? =(?! require\(| @import\()[ \n]| :: )`;
const NO_STATEMENT = raw`(?!(?:if|else|for|foreach|while|do|switch|case|catch|return|throw|new|await|yield|using|` +
  raw`lock|function|delete|sizeof|typeof|const [\w$]{1,80}[:,])\b)`;
const TYPED_FUNCTION = raw`[ \t]{0,12}${NO_STATEMENT}(?:[\w[<][\w:<>,.?*&[\]]{0,60} ){1,8}[*&]{0,2}` +
  raw`(?:\w{1,40}::){0,3}${NAME}(?:<[\w, ]{1,60}>)?\((?![^\n=]{0,200}\)[;,]\n)`;
const METHOD =
  raw`[ \t]{0,8}${NO_STATEMENT}#?${NAME}(?:<[^\n(]{1,80}>)?\([^\n()"']{0,200}\)(?::[^\n]{1,120}|\s{0,9})\{`;

const atLineStart = (...forms: string[]): RegExp => new RegExp(`\\n(?:${forms.join("|")})`, "g");
const WITH_KEYWORDS = atLineStart(IMPORT, TYPE, FUNCTION, TOP_VARIABLE);
const WITH_BRACES = atLineStart(IMPORT, TYPE, FUNCTION, TOP_VARIABLE, TYPED_FUNCTION, METHOD);
/** Languages in which a function or a method can start without a keyword. */
const BRACE_LANGUAGE = /\.(?:[ch](?:c|h|pp|xx|\+\+)?|cu|mm?|cs|java|dart|groovy|[cm]?[jt]sx?|vue|svelte|(?:ba|z)?sh)$/i;
/** A string in triple quotes is a comment only if it starts its line. Other such strings are matched to pass them. */
const COMMENT = /\n[ \t]{0,40}(?:(?:@\w{1,12} |[ru])?("""|''')|(\/\*)|\/\/|#(?![\w[!])|-- )|("""|''')/g;

/**
 * The definitions, imports and comments of a source file, guessed from how its lines start. This is rougher than a
 * parser and far cheaper, so every file can have it.
 */
export function landmarksOf(path: string, source: string): Landmarks {
  const text = `\n${source}\n`;
  let lineAt = lineCounter(text);
  const names: Landmark[] = [];
  for (const match of text.matchAll(BRACE_LANGUAGE.test(path) ? WITH_BRACES : WITH_KEYWORDS)) {
    let group = 1;
    while (match[group] === undefined) group++;
    const place = group <= 2 ? "import" : group === 3 ? "type" : "definition";
    names.push({ line: lineAt(match.index), text: match[group], place });
  }
  lineAt = lineCounter(text);
  const commentEdges: number[] = [];
  const comments = new RegExp(COMMENT);
  for (let match; (match = comments.exec(text));) {
    const closing = match[1] ?? match[3] ?? (match[2] && "*/");
    const end = closing ? text.indexOf(closing, comments.lastIndex) : comments.lastIndex - 1;
    if (end < 0) break;
    comments.lastIndex = end + (closing?.length ?? 1);
    if (match[3]) continue;
    const first = lineAt(match.index);
    if (commentEdges.at(-1) === first) commentEdges.pop();
    else commentEdges.push(first);
    commentEdges.push(lineAt(end) + 1);
  }
  return { names, commentEdges };
}

/** How many line feeds there are up to an offset, that one included. Offsets must not go back. */
function lineCounter(text: string): (offset: number) => number {
  let count = 0, next = text.indexOf("\n");
  return (offset) => {
    for (; next >= 0 && next <= offset; next = text.indexOf("\n", next + 1)) count++;
    return count;
  };
}
