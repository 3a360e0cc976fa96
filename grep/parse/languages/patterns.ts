/** A pattern in which `NAME` stands for an identifier, and a line break with its indentation for nothing. */
export function re({ raw }: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  const source = String.raw({ raw }, ...parts.map((part) => `(?:${part.source})`));
  return new RegExp(source.replace(/\n\s*/g, "").replaceAll("NAME", String.raw`[\w$\xaa-\uffff]+`));
}

// Comments and strings. Each matches even when it is never closed.
export const SLASHES = /\/\/.*|\/\*[^]*?(?:\*\/|$)/;
export const DOUBLE = /"(?:[^"\\\n]+|\\[^])*"?/;
export const SINGLE = /'(?:[^'\\\n]+|\\[^])*'?/;
export const LONG_DOUBLE = /"(?:[^"\\]+|\\[^])*"?/;
export const LONG_SINGLE = /'(?:[^'\\]+|\\[^])*'?/;
export const TRIPLE = /"""(?:[^"\\]+|\\[^]|"(?!""))*(?:""")?|'''(?:[^'\\]+|\\[^]|'(?!''))*(?:''')?/;
export const RAW_TRIPLE = /"""[^]*?(?:"{3,}|$)/;
const NO_BRACE = /[^{}"]|"[^"\n]{0,200}"/;
const INTERPOLATION = re`[$#]\{(?:${NO_BRACE}|\{${NO_BRACE}{0,200}\}){0,400}\}`;
export const INTERPOLATED = re`"(?:[^"\\\n$#]+|\\[^]|${INTERPOLATION}|[$#])*"?`;
export const CHARACTER = /'(?:[^'\\\n]{1,2}|\\.[^'\n]{0,8})'/;
export const HEREDOC = /<<[<~-]? ?["'\\]?(?<tag>[A-Z][A-Z\d_]+)\b["']?[^]*?(?:\n[ \t]*\k<tag>\b|$)/;

// Parts of shapes.
export const ANNOTATION = /@(?!interface\b)[\w.:]+(?![\w.:])(?:\(\)|\[\])? ?/;
export const NO_KEYWORD =
  /(?!(?:if|else|for|foreach|while|do|switch|try|catch|return|throw|new|await|using|lock|fixed|synchronized|assert)\b)/;
export const TYPED_FIELD =
  re`^${NO_KEYWORD}(?!import |package )(?:[\w.:?*&[\]]+ )+[*&]*(?<name>NAME)(?:\[\])* ?(?:[=;]|\{\})`;
export const ENUM_MEMBER = /^(?<name>[A-Z]\w*)(?:\(\)|\{\}| \{\}| = .*)?(?:[,;]|$)/;
export const QUOTED_NAME = re`\x60[^\x60]+\x60|NAME`;

/** The handler's body in Ruby and Elixir. */
export const DO_BLOCK = /^[^\n]* do(?: \|.*\|)?\n/;
