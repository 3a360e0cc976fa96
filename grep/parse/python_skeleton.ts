const [NEWLINE, DOUBLE_QUOTE, HASH, QUOTE, BACKSLASH] = ["\n", '"', "#", "'", "\\"].map((mark) => mark.charCodeAt(0));
const DEPTH_CHANGE = new Int8Array(128);
for (const mark of "([{") DEPTH_CHANGE[mark.charCodeAt(0)] = 1;
for (const mark of ")]}") DEPTH_CHANGE[mark.charCodeAt(0)] = -1;

/**
 * Python source without what cannot hold a declaration of ours: function bodies, and the insides of brackets and
 * strings. Every statement that is left starts and ends on its own lines, and `ast` has a twentieth as much to read.
 * The text must end in a line feed. Undefined if its brackets or quotes do not pair up.
 */
export function pythonSkeleton(text: string): string | undefined {
  const kept: string[] = [];
  let line = 1;
  let keptLine = 1;
  let functionIndent = Infinity;
  let body: { indent: string; end: number } | undefined;

  function keep(code: string, from: number, to: number): void {
    kept.push("\n".repeat(from - keptLine), code);
    keptLine = to;
  }

  function closeBody(): void {
    if (body) keep(`${body.indent}pass`, body.end, body.end);
    body = undefined;
  }

  for (let at = 0; at < text.length; at++, line++) {
    const lineStart = at;
    while (text[at] === " " || text[at] === "\t" || text[at] === "\f") at++;
    if (text[at] === "#") at = text.indexOf("\n", at);
    if (text[at] === "\n") continue;
    const indent = at - lineStart;
    const inBody = indent > functionIndent;
    if (!inBody) functionIndent = /^(async\s+)?def\s/.test(text.slice(at, at + 16)) ? indent : Infinity;

    const firstLine = line;
    let code = "";
    let copiedTo = lineStart;
    let openedOn = line;
    for (let depth = 0;; at++) {
      const mark = text.charCodeAt(at);
      if (mark === NEWLINE) {
        if (depth === 0) break;
        line++;
      } else if (mark === HASH) {
        at = text.indexOf("\n", at) - 1;
      } else if (mark === BACKSLASH) {
        if (text.charCodeAt(++at) === NEWLINE) line++;
      } else if (mark === QUOTE || mark === DOUBLE_QUOTE) {
        const quotes = text.charCodeAt(at + 1) === mark && text.charCodeAt(at + 2) === mark ? 3 : 1;
        const [opening, startedOn] = [at, line];
        for (at += quotes;; at++) {
          const inside = text.charCodeAt(at);
          if (inside === mark && (quotes === 1 || text[at + 1] === text[at] && text[at + 2] === text[at])) break;
          if (inside === BACKSLASH) at++;
          if (text.charCodeAt(at) === NEWLINE) line++;
          if (at >= text.length) return undefined;
        }
        at += quotes - 1;
        if (depth || inBody) continue;
        code += `${text.slice(copiedTo, opening)}"""${"\n".repeat(line - startedOn)}"""`;
        copiedTo = at + 1;
      } else if (DEPTH_CHANGE[mark & 127] && mark < 128) {
        depth += DEPTH_CHANGE[mark];
        if (depth < 0) return undefined;
        if (inBody) continue;
        if (depth === 1 && DEPTH_CHANGE[mark] > 0) {
          code += text.slice(copiedTo, at + 1);
          openedOn = line;
        } else if (depth === 0) {
          code += `_${"\n".repeat(line - openedOn)}`;
          copiedTo = at;
        }
      } else if (at >= text.length) return undefined;
    }

    if (inBody) {
      body = { indent: body?.indent ?? text.slice(lineStart, lineStart + indent), end: line };
    } else {
      closeBody();
      keep(code + text.slice(copiedTo, at), firstLine, line);
    }
  }
  closeBody();
  return kept.join("") + "\n";
}
