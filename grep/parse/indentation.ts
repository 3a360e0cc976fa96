import { lineFinder } from "../../lib/text/lines.ts";
import { MAX_NESTING, type OutlineNode } from "./outline.ts";
import { Code, type Span, type Syntax } from "./statements.ts";

/** What holds in most languages. A comment counts only at the start of its line, where it cannot be in a string. */
const ANY_LANGUAGE: Syntax = {
  layout: "indentation",
  comment:
    /(?=[/#;%<-])(?<=(?:^|\n)[ \t]{0,80})(?:(?:\/\/|#(?:[ #!\n]|if|else|endif)|-- |;;|% )(?:(?<=\n)|.*)|\/\*[^]*?(?:\*\/|$)|<!--[^]*?(?:-->|$))/,
  string: /"""[^]*?(?:"""|$)/,
  ignoresBrackets: true,
  carriesOn:
    /^(?:[)\]}]|\{\s|\/?>|<\/|\{[%{]-? ?(?:end|else)|(?:end\w*|else|elsif|fi|done|esac|where|begin)\b(?!:| =)|End )/,
};
const TYPE_WORDS = "class|struct|enum|extension|protocol|interface|trait|mixin|actor|module|namespace|object|impl|" +
  "service|message|type|input|model|contract|library|package";
const FUNCTION_WORDS = "func|function|fun|fn|def|defn|defun|sub|proc|procedure|subroutine|method|macro|rpc|get";
const VALUE_WORDS = "var|let|val|const|typealias|typedef";
const TYPE = new RegExp(`^(?:[@\\w]+ )*?(?:${TYPE_WORDS}) (?!func |var )(?:class )?([\\w$]+)`, "i");
const FUNCTION = new RegExp(`^\\(?(?:[@\\w<>?]+ )*?(?:${FUNCTION_WORDS}) ([\\w$-]+)`, "i");
const VALUE = new RegExp(`^(?:[@\\w()]+ )*?(?:${VALUE_WORDS}) ([\\w$]+)(?= ?[:=])`);
/** A name before its parameters, as in Dart, or a key, as in YAML and Makefiles. */
const SIGNATURE = /^(?:[\w<>?,[\]. ]+ )?([\w$]+)(?:<[^(]*>)? ?\(/;
const KEY = /^["']?([\w$./-]+)["']? ?(?::|=|<-|\{)/;
const CONTROL = /^(?:if|else|for|foreach|while|do|switch|case|try|catch|guard|return|await|throw|defer|import)\b(?!:)/;
/** The line carries on the block above it, as Dart's `}) async {` does. */
const CLOSER = /^(?:[)\]}]|\/?>|<\/)/;
const ANNOTATION = /^(?:@[\w.]+(?:\(.*\))? ?)+$/;
const HANDLER = /^[\w$.]+\(["'].*(?:\{| in)$/;
/** A block this long is split at the blocks inside it; a somewhat longer function only at its handlers and functions. */
const LONG_BLOCK_LINES = 40;

/** Indented blocks, each named by its first line. This serves any language, and settings and markup too. */
export function outlineByIndentation(text: string, focus?: string): OutlineNode[] {
  const detailed = focus !== undefined;
  const code = new Code(text, ANY_LANGUAGE);
  const lineAt = lineFinder(text);

  function outline(span: Span, depth: number, inFunction = false): OutlineNode[] {
    if (depth > MAX_NESTING) return [];
    return code.statements(span).flatMap(({ from, to, shape, parts: [body] }, at, all) => {
      const line = shape.slice(0, 200);
      const range = { start: lineAt(from), end: lineAt(to - 1) };
      const inside = (isFunction = inFunction): OutlineNode[] => body ? outline(body, depth + 1, isFunction) : [];
      if (!/[\p{L}\p{N}]/u.test(line) || CONTROL.test(line) || CLOSER.test(line)) return inside();
      const type = TYPE.exec(line)?.[1];
      const routine = type ? undefined : FUNCTION.exec(line)?.[1];
      const signature = type || KEY.test(line) ? undefined : SIGNATURE.exec(line.replace(/<.*?>+(?= \w+\()/, ""))?.[1];
      if (inFunction && !routine && !HANDLER.test(line)) return inside();
      const value = VALUE.exec(line)?.[1];
      const lines = range.end - range.start + 1;
      const isShortDeclaration = type && /[{}]$/.test(line) || routine && /[({=]/.test(line) ||
        signature && /\) ?(?:async )?(?:=>|\{)/.test(line) || detailed && value;
      if (lines < (line.endsWith(":") && !detailed ? 3 : 2) && !isShortDeclaration) return [];
      const isSplit = type || lines > LONG_BLOCK_LINES * (routine || signature ? 1.5 : 1) ||
        detailed && !routine && !signature;
      const members = isSplit ? inside(Boolean(routine || signature)) : [];
      // A long list has no parts, and is better cut by lines.
      if (lines > LONG_BLOCK_LINES * 4 && !members.length && !routine && !signature) return [];
      while (at > 0 && ANNOTATION.test(all[at - 1].shape)) range.start = lineAt(all[--at].from);
      const symbol = type ?? routine ?? value ?? signature ?? KEY.exec(line)?.[1];
      return { name: line.replace(/ ?[{:([]+$/, ""), kind: "block", isTitle: true, symbol, ...range, members };
    });
  }

  return outline({ from: 0, to: text.length }, 0);
}
