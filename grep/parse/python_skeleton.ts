const [TAB, NEWLINE, FORM_FEED, SPACE, DOUBLE_QUOTE, HASH, QUOTE, BACKSLASH] = Array.from(
  "\t\n\f \"#'\\",
  (mark) => mark.charCodeAt(0),
);
/** Most lines have no string, comment or open bracket, and a pattern passes over them faster than a loop. */
const PLAIN = String.raw`[^\n"'#\\()[\]{}]*`;
const PLAIN_RUN = new RegExp(String.raw`${PLAIN}(?:[([]${PLAIN}[)\]]${PLAIN}){0,20}`, "y");
const DEFINITION = /(?:async\s+)?def\s+([^\s([]+)/y;
const COMPOUND = /(?:class|if|elif|else|try|except|finally|with|for|while|async|match|case)\b/y;
const ASSIGNMENT = /([^\s=:.,([{"'#]+)\s*(?::|=(?!=))|type\s+(\w+)/y;

/**
 * Python source without what cannot hold a declaration of ours: function bodies, arguments, values and other simple
 * statements. What is left starts and ends on its own lines, and `ast` has about a thirtieth as much to read.
 * The text must end in a line feed. Undefined if its brackets or quotes do not pair up.
 */
export function pythonSkeleton(text: string): string | undefined {
  const kept: string[] = [];
  let keptLine = 1;
  /** The function being passed over, and where the `pass` that stands for its body goes. */
  let open: { indent: number; pass: string; end: number } | undefined;
  let line = 1;
  let nextLineEnd = text.indexOf("\n");

  /** Offsets are asked for in rising order. */
  function lineAt(offset: number): number {
    for (; nextLineEnd >= 0 && nextLineEnd < offset; line++) nextLineEnd = text.indexOf("\n", nextLineEnd + 1);
    return line;
  }

  function keep(code: string, from: number, to: number): void {
    kept.push("\n".repeat(from - keptLine), code);
    keptLine = to;
  }

  function close(): void {
    if (open) keep(open.pass, lineAt(open.end), line);
    open = undefined;
  }

  for (let lineStart = 0, end = 0; lineStart < text.length; lineStart = end + 1) {
    const start = indentEnd(text, lineStart);
    end = statementEnd(text, start);
    if (end < 0) return undefined;
    if (start === end || text.charCodeAt(start) === HASH) continue;
    if (open && start - lineStart > open.indent) {
      if (open.pass === "pass") open.pass = `${text.slice(lineStart, start)}pass`;
      open.end = end;
      continue;
    }
    close();
    const [first, last] = [lineAt(start), lineAt(end)];
    const indent = text.slice(lineStart, start);
    const breaks = "\n".repeat(last - first);
    const name = matchAt(DEFINITION, text, start)?.[1];
    const target = !indent && matchAt(ASSIGNMENT, text, start);
    if (name) {
      keep(`${indent}def ${name}(${breaks}):`, first, last);
      open = { indent: indent.length, pass: "pass", end };
    } else if (text[start] === "@") keep(`${indent}@_`, first, first);
    else if (matchAt(COMPOUND, text, start)) keep(text.slice(lineStart, end), first, last);
    else if (target) keep(`${target[1] ?? target[2]}=(${breaks})`, first, last);
    else if (indent) keep(`${indent}pass`, last, last);
  }
  close();
  return kept.join("") + "\n";
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function indentEnd(text: string, at: number): number {
  for (let mark; (mark = text.charCodeAt(at)) === SPACE || mark === TAB || mark === FORM_FEED;) at++;
  return at;
}

/** The offset of the line feed that ends a logical line; -1 if there is none. */
function statementEnd(text: string, at: number): number {
  for (let depth = 0; depth >= 0 && at < text.length; at++) {
    PLAIN_RUN.lastIndex = at;
    PLAIN_RUN.test(text);
    at = PLAIN_RUN.lastIndex;
    const mark = text.charCodeAt(at);
    if (mark === NEWLINE) {
      if (depth === 0) return at;
    } else if (mark === HASH) at = text.indexOf("\n", at) - 1;
    else if (mark === BACKSLASH) at++;
    else if (mark === QUOTE || mark === DOUBLE_QUOTE) at = stringEnd(text, at);
    else depth += "([{".includes(text[at]) ? 1 : -1;
  }
  return -1;
}

/** The offset of a string's last quote; the text's length if there is none. */
function stringEnd(text: string, start: number): number {
  const quotes = text.startsWith(text[start].repeat(3), start) ? text[start].repeat(3) : text[start];
  for (let at = text.indexOf(quotes, start + quotes.length); at >= 0; at = text.indexOf(quotes, at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at + quotes.length - 1;
  }
  return text.length;
}
