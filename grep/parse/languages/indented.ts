import type { Rules } from "../by_rules.ts";
import {
  ANNOTATION,
  CHARACTER,
  DO_BLOCK,
  DOUBLE,
  HEREDOC,
  INTERPOLATED,
  LONG_SINGLE,
  QUOTED_NAME,
  RAW_TRIPLE,
  re,
  SINGLE,
  SLASHES,
  TRIPLE,
} from "./patterns.ts";

/** The end of a Python decorator with arguments. */
const DECORATED = /\)\n\s*(?:@|def |async )/;

/** Languages whose blocks are known by their indentation. */
export const INDENTED: Rules[] = [
  {
    name: "Python",
    files: "py pyi pyw #!python",
    layout: "indentation",
    comment: /#.*|\\\n/,
    string: re`${TRIPLE}|${DOUBLE}|${SINGLE}`,
    noise: /^@.*|^async /,
    shapes: {
      function: re`^def (?<name>NAME)`,
      class: re`^class (?<name>NAME)`,
      variable: re`^(?:type )?(?!(?:else|try|finally|except)\b)(?<name>NAME)(?:(?<=type .*)\[\])? ?(?::|=(?!=))`,
    },
    handlerBody: DECORATED,
    handlerSign: DECORATED,
    registersByDecorator: true,
  },
  {
    name: "Ruby",
    files: "rb rake gemspec ru #!ruby",
    layout: "indentation",
    // `private` is often indented less than the methods around it.
    comment: /#.*|(?:private|protected)(?=\n)(?<=\n *\w+)|=begin(?<=(?:^|\n)=begin)[^]*?(?:\n=end|$)/,
    string: re`(?!<< )${HEREDOC}|${INTERPOLATED}|${SINGLE}`,
    ignoresBrackets: true,
    carriesOn: /^(?:(?:end|else|elsif|when|rescue|ensure)\b|[)\]}])/,
    noise: /^(?:(?:private|protected|public|module_function|private_class_method|helper_method) (?=def ))/,
    shapes: {
      function: /^def (?:\w+\.)?(?<name>[^\s(;]+)/,
      class: re`^(?:class|module) (?:::)?(?<name>NAME(?:::NAME)*)`,
      field:
        /^(?:(?:scope|attr_\w+|has_many|has_one|belongs_to|alias_method|alias)[ (]:|(?=[A-Z]\w* =))(?<name>\w+[?!]?)/,
    },
    handlerBody: DO_BLOCK,
  },
  {
    name: "Elixir",
    files: "ex exs #!elixir",
    layout: "indentation",
    comment: /#.*/,
    string: re`~[A-Z]+"""[^]*?(?:"""|$)|${TRIPLE}|${INTERPOLATED}|${SINGLE}|\?(?<!\w\?)\\?.|
    ~[a-zA-Z](?:/(?:[^/\\]+|\\[^])*/?|\|(?:[^|\\]+|\\[^])*\|?|\([^)]*\)?|\[[^\]]*\]?|\{[^}]*\}?)`,
    carriesOn: /^(?:end|else|rescue|catch|after|do)\b/,
    noise: /^@(?:doc|spec|impl|tag|deprecated)\b.*/,
    shapes: {
      class: /^def(?:module|protocol|impl) (?<name>[\w.]+)/,
      function: re`^def(?:p|macrop?|guardp?|delegate|np?)? (?<name>NAME[?!]?)`,
      field: /^@(?:type |typep |opaque |callback |(?!moduledoc|typedoc|behaviour))(?<name>\w+[?!]?)/,
    },
    handlerBody: DO_BLOCK,
  },
  {
    name: "Lua",
    files: "lua #!lua",
    layout: "indentation",
    comment: /--\[(?<level>=*)\[[^]*?(?:\]\k<level>\]|$)|--.*/,
    string: re`\[(?<depth>=*)\[[^]*?(?:\]\k<depth>\]|$)|${DOUBLE}|${SINGLE}`,
    carriesOn: /^(?:end|else|elseif|until)\b/,
    noise: /^local /,
    shapes: {
      function: /^(?:function |(?=[\w.]+ ?= ?function\b))(?<name>[\w.:]+)/,
      variable: /^(?<name>[\w.]+) ?=(?!=| ?require\b)/,
    },
    describe: ({ shape }, _, found) =>
      found && { ...found, isObject: found.kind === "variable" && shape.includes("{}") },
    handlerBody: /^\s*,[^\n]*\bfunction ?\(/,
    nestsFunctions: true,
  },
  {
    name: "Scala",
    files: "scala sc sbt",
    layout: "indentation",
    comment: SLASHES,
    string: re`${RAW_TRIPLE}|${INTERPOLATED}|${CHARACTER}`,
    carriesOn: /^(?:[{(=:]|(?:end|extends|with|else|catch|finally|yield) )/,
    noise: re`^(?:${ANNOTATION}|extension ?(?:\[\]|\(\))+ (?=\w)|
    (?:private|protected)(?:\[\])? ?|(?:final|abstract|sealed|implicit|lazy|override|inline|
    transparent|opaque|open|infix|(?:case|package)(?= class| object))(?: |$))+`,
    shapes: {
      class: re`^(?:class|trait|object|enum) (?<name>${QUOTED_NAME})`,
      function: re`^(?:def|given(?= NAME(?:\[\]|\(\))*:)) (?<name>${QUOTED_NAME}(?:(?<=_)[=!~+-])?|[^\s\w([]+)`,
      type: re`^type (?<name>NAME)`,
      variable: re`^va[lr] (?<name>${QUOTED_NAME})`,
    },
    handlerBody: /^[^\n]*\)(?: ?\{|:\n)/,
  },
  {
    name: "Shell",
    files: "sh bash zsh #!sh #!bash #!zsh",
    layout: "indentation",
    comment: /#(?<=(?:^|\s)#).*/,
    string: re`(?!<<<)(?<!<)${HEREDOC}|\\.|"(?:[^"\\$]+|\\[^]|\$\([^()]{0,400}\)|\$)*"?|\$${LONG_SINGLE}|'[^']*'?`,
    carriesOn: /^[{}]/,
    shapes: {
      function: /^(?:function |(?=[\w:.-]+ ?\(\)))(?<name>[\w:.-]+)/,
      field: /^(?:export |readonly )?(?<name>\w+)=/,
    },
  },
];
