import type { Declared, Rules } from "../by_rules.ts";
import type { Code, Statement } from "../statements.ts";

const NAME = String.raw`[\w$#\xaa-\uffff]+`;
const KEY = String.raw`${NAME}|"[^"]*"|'[^']*'|\[\]`;
const NO_KEYWORD = String.raw`(?!(?:if|for|while|switch|with|function|catch(?! ?\(\) ?:))\b(?!\$))`;
const TYPE = String.raw`(?:[?!]? ?:(?:[^=]|=>)*)?`;
const VARIABLE = new RegExp(String.raw`^(?:const|let|var) (${NAME})${TYPE}(?: ?= ?(.*)|[;,]|$)`);
const ASSIGNMENT = new RegExp(String.raw`^((?:${NAME}\.)*${NAME})${TYPE} ?=(?![=>]) ?(.*)`);
const PROPERTY = new RegExp(String.raw`^(?!default ?:)(${KEY})\?? ?: ?(.*)`);
const METHOD = new RegExp(
  String.raw`^(?:[gs]et (?!\())?(?:\* ?)?${NO_KEYWORD}(${KEY})\?? ?\(\)(?: ?(?::.*)?(\{\})[,;]?$| ?:[^=]*$)`,
);
const FUNCTION_VALUE = new RegExp(String.raw`^(?:async\b ?)?(?:function\b|(?:\(\)(?: ?:.*?)?|${NAME}) ?=>)`);
/** The `b =` of `a = b = value`. */
const FURTHER_TARGETS = /^(?:[\w$.]+ ?=(?![=>]) ?)+/;
/** What `exports.x`, `module.exports.x` and `X.prototype.y` add to a name. */
const NAME_NOISE = /^(module\.)?exports\.|^this\.|\.prototype\b|^["']|["']$/g;

export const JAVASCRIPT: Rules = {
  name: "TypeScript and JavaScript",
  files: "ts tsx mts cts js jsx mjs cjs #!node #!deno #!bun",
  layout: "lines",
  // In the text of JSX, `https://` starts no comment and the apostrophe of `it's` no string.
  comment: /\/\/(?<!\w:\/\/).*|\/\*[^]*?(?:\*\/|$)|^#!.*/,
  string: new RegExp(
    [
      /"(?:[^"\\\n]+|\\[^])*"?/,
      /'(?<!\w(?<!\b(?:case|return|from|import|in|typeof|else))')(?:[^'\\\n]+|\\[^])*'?/,
      // A slash starts a regular expression where no operand comes before it.
      /\/(?<=(?:[(,=:[!&|?{;+]|=>|\b(?:return|case|typeof))\s{0,40}\/)(?:[^/\\[\n]+|\\.|\[(?:[^\]\\\n]+|\\.)*\]?)*\/?/,
    ].map(({ source }) => source).join("|"),
  ),
  hasTemplates: true,
  carriesOn: /^(?:extends|implements|as|satisfies) /,
  noise:
    /^(?:, ?|@[\w$.]+(?:\(\))? ?|(?:export(?! default| =)|declare|abstract|async|static|public|private|protected|override|readonly) (?![(=:]))+/,
  shapes: {
    namespace: /^(?:module ["']|global\b ?\{)/,
    class: new RegExp(
      String.raw`^(?:export default (?:abstract )?)?(?:class|namespace|module) (?!extends )(?<name>${NAME}(?:\.\w+)*)`,
    ),
    type: new RegExp(String.raw`^(?:export default )?(?:interface|(?:const )?enum|type(?= \S+ ?=)) (?<name>${NAME})`),
    function: new RegExp(String.raw`^(?:export default (?:async )?)?function\b ?\*? ?(?<name>${NAME})`),
  },
  describe,
  handlerBody: /^\s*,[^]*?(?:=>|\bfunction\b)/,
  nestsFunctions: true,
};

function describe(statement: Statement, code: Code, byShape: Declared | undefined): Declared | undefined {
  const { shape } = statement;
  if (byShape) return { ...byShape, isOverload: byShape.kind === "function" && !/\{\};?$/.test(shape) };
  const valued = (name: string, value: string, plain: Declared["kind"]): Declared => {
    const found = kindOfValue(value.replace(FURTHER_TARGETS, ""), statement, code);
    return { name: name.replace(NAME_NOISE, ""), kind: found.kind ?? plain, isObject: found.isObject };
  };
  let match;
  if ((match = /^export (?:default|=) (?![\w$]+;?$)(.*)/.exec(shape))) return valued("default", match[1], "variable");
  if ((match = VARIABLE.exec(shape))) {
    return /^(require|await import)\(/.test(match[2]) ? undefined : valued(match[1], match[2] ?? "", "variable");
  }
  if ((match = METHOD.exec(shape))) {
    const name = match[1] === "[]" ? keyOf(statement, code) : match[1].replace(NAME_NOISE, "");
    return { name, kind: "function", isOverload: !match[2] };
  }
  if ((match = ASSIGNMENT.exec(shape))) {
    const ownName = match[1] === "module.exports" && /(?:function|class) (?!extends)([\w$]+)/.exec(match[2])?.[1];
    return valued(ownName || match[1], match[2], /^(module\.)?exports\b/.test(match[1]) ? "variable" : "field");
  }
  if ((match = PROPERTY.exec(shape))) {
    return valued(match[1] === "[]" ? keyOf(statement, code) : match[1], match[2], "field");
  }
  if (/(?:=>|\bfunction ?\(\)) ?\{\},?$/.test(shape)) return { name: "", kind: "namespace" };
  // A member of an enum.
  return /^[A-Z]\w*,?$/.test(shape) ? { name: shape.replace(",", ""), kind: "field" } : undefined;
}

/** A computed key, such as `[Symbol.iterator]`. */
function keyOf({ parts }: Statement, { text }: Code): string {
  const key = parts.find(({ from }) => text[from - 1] === "[");
  return key ? text.slice(key.from - 1, key.to + 1) : "[]";
}

function kindOfValue(value: string, { parts }: Statement, code: Code): Partial<Declared> {
  if (/^class\b/.test(value)) return { kind: "class" };
  if (FUNCTION_VALUE.test(value)) return { kind: "function" };
  if (value.startsWith("{}")) return { isObject: true };
  if (!/^(?!new |await )[\w$.()[\]? ]*\(\)(?: (?:as|satisfies) .*)?[;,]?$/.test(value)) return {};
  // `memo(() => ...)`, `(function () { ... })()` and `defineComponent({ ... })` are named after the variable.
  const calls = parts.filter(({ from }) => code.text[from - 1] === "(");
  const given = (value.startsWith("(") ? calls : calls.slice(-1)).flatMap((call) => code.statements(call, true));
  if (given.some(({ shape }) => FUNCTION_VALUE.test(shape.replace(/^<.*?>(?=\()/, "")))) return { kind: "function" };
  return { isObject: given.some(({ shape }) => shape.startsWith("{}")) };
}
