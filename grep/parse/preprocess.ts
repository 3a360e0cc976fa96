/**
 * tree-sitter does not run the preprocessor, and one macro in the wrong place can cost it the rest of a file. These
 * functions blank what would mislead it. Lines keep their numbers.
 *
 * @module
 */

const COMMENT_OR_TEXT =
  /\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))|R"(\w{0,16})\([^]*?(?:\)\1"|$(?![^]))|"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\.){1,4}'/g;
const MACRO = String
  .raw`\b(?:_*[A-Z][A-Z\d_]{2,}|__attribute__|__declspec)\b(?:\((?:[^()]|\([^()]{0,200}\)){0,200}\))?`;
/** As in `API int f()`, `class API Name` or a line of its own; and as in `f() NOEXCEPT {`. */
const DECORATION = new RegExp(
  `${MACRO}(?=\\s+(?!const\\b|final\\b)[A-Za-z_~]|\\s*\\})|(?<=\\) |const )${MACRO}(?=\\s*[{;])`,
  "g",
);
const BEFORE_BODY = /\)(?:\s|const|noexcept|override|final)*(?:->[^;{}()]*)?$/;

function blanked(text: string): string {
  return text.replace(/[^\n]+/g, " ");
}

/** C or C++ with no comments, string contents, decorating macros or function bodies, and one form of each `#if`. */
export function preprocessC(text: string): string {
  const plain = text.replace(
    COMMENT_OR_TEXT,
    (found) => found[0] === "/" ? blanked(found) : `""${blanked(found).slice(1)}`,
  );
  const lines = withoutConditions(plain).split("\n");
  // Directives are set aside, since braces and macros in them are not code. Only macros with arguments return.
  const definitions = new Map<number, string>();
  for (let at = 0; at < lines.length; at++) {
    if (!/^\s*#/.test(lines[at])) continue;
    const name = /^\s*#\s*define\s+(\w+)\(/.exec(lines[at])?.[1];
    const first = at;
    while (lines[at].trimEnd().endsWith("\\") && at + 1 < lines.length) at++;
    lines.fill("", first, at + 1);
    // One of a single line is as easily read among its neighbours.
    if (!name || at === first) continue;
    for (let line = first; line <= at; line++) {
      definitions.set(line, `${line === first ? `#define ${name}() ` : ""}x${line < at ? " \\" : ""}`);
    }
  }
  return withoutBodies(lines.join("\n").replace(DECORATION, blanked))
    .split("\n").map((line, at) => definitions.get(at) ?? line).join("\n");
}

/** Drops `#if` and its kin. Every branch is kept, unless each opens or closes the same bracket; then the first is. */
export function withoutConditions(text: string): string {
  const lines = text.split("\n");
  const open: { depth: number; dropping: boolean }[] = [];
  let depth = 0;
  let dropping = 0;
  let isContinued = false;
  return lines.map((line) => {
    const directive = /^\s*#\s*(if|el|endif)/.exec(line)?.[1];
    const top = open.at(-1);
    if (directive === "if") open.push({ depth, dropping: false });
    if (directive === "el" && top && !top.dropping && top.depth !== depth) {
      top.dropping = true;
      dropping++;
    }
    if (directive === "endif" && open.pop()?.dropping) dropping--;
    const isDirective = directive !== undefined || isContinued;
    isContinued = isDirective && line.endsWith("\\");
    if (isDirective || dropping) return "";
    for (const bracket of line.match(/[{}()]/g) ?? []) depth += bracket === "{" || bracket === "(" ? 1 : -1;
    return line;
  }).join("\n");
}

function withoutBodies(text: string): string {
  let kept = "";
  let copiedTo = 0;
  let depth = 0;
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    if (depth) {
      depth += brace === "{" ? 1 : -1;
      if (depth) continue;
      kept += blanked(text.slice(copiedTo, index));
      copiedTo = index;
    } else if (brace === "{" && BEFORE_BODY.test(text.slice(Math.max(0, index - 120), index))) {
      depth = 1;
      kept += text.slice(copiedTo, index + 1);
      copiedTo = index + 1;
    }
  }
  return kept + text.slice(copiedTo);
}
