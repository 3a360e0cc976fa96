import type { Rules } from "../by_rules.ts";
import { withoutConditions } from "./without_conditions.ts";
import {
  ANNOTATION,
  CHARACTER,
  DOUBLE,
  ENUM_MEMBER,
  NO_KEYWORD,
  RAW_TRIPLE,
  re,
  SLASHES,
  TRIPLE,
  TYPED_FIELD,
} from "./patterns.ts";

const MACRO =
  /\b_*[A-Z][A-Z\d_]{2,}\b(?: ?\(\))?|(?:__attribute__|__declspec|alignas|decltype|noexcept|requires) ?\(\)/;

/** Languages whose declarations start with a type. */
export const C_FAMILY: Rules[] = [
  {
    name: "Java",
    files: "java",
    layout: "semicolons",
    comment: SLASHES,
    string: re`${TRIPLE}|${DOUBLE}|${CHARACTER}`,
    standsAlone: /^[A-Z\d_]+(?:\(\))?, $/,
    noise: re`^(?:${ANNOTATION}|(?:public|private|protected|static|final|abstract|(?:non-)?sealed|strictfp) +)+`,
    shapes: {
      class: re`^(?:class|@?interface|enum|record) (?<name>NAME)`,
      function:
        re`^(?!(?:else|return|throw|new|assert|case|yield)\b)(?:(?:[\w$.?[\]]+ +|${ANNOTATION})+|(?=[A-Z]\w*[a-z].*\{\}$))
      ${NO_KEYWORD}(?<name>NAME) ?\(\)(?:\[\])*(?: throws [^{;]*| default .*)? ?(?:\{\}|;)$`,
      field: TYPED_FIELD,
      variable: ENUM_MEMBER,
    },
    handlerBody: /^\s*,[^\n]*-> ?\{/,
    handlerSign: /-> ?\{/,
  },
  {
    name: "C#",
    files: "cs",
    prepare: withoutConditions,
    layout: "semicolons",
    comment: re`${SLASHES}|#(?<=(?:^|\n)[ \t]{0,80}#).*`,
    string: re`${RAW_TRIPLE}|@\$?"(?:[^"]+|"")*"?|${DOUBLE}|${CHARACTER}`,
    standsAlone: /^\w+(?: = [^,]*)?, $/,
    noise: re`^(?:\[\] ?|(?:public|private|protected|internal|static|abstract|sealed|partial|readonly|ref|file|unsafe|
    new(?= \w+ \w)|virtual|override|async|extern) )+`,
    shapes: {
      namespace: /^namespace /,
      class: re`^(?:class|struct|interface|record(?: struct| class)?) (?<name>NAME)`,
      type: re`^(?:enum |delegate .*?)(?<name>NAME)(?= ?[({:])`,
      function:
        re`^(?!(?:else|return|throw|new|await|using|case|yield|var)\b)(?:(?:[\w.?*[\]:]+ |\(\)[?[\]]* )+|(?=[A-Z_~].*(?:\{\}$|=>)))
      ${NO_KEYWORD}(?:\w+\.)*(?<name>operator(?= )|~?NAME(?= ?(?:\(\)|\{\}|=>))|this\[\])`,
      field: TYPED_FIELD,
      variable: ENUM_MEMBER,
    },
    // A property of one line is a field in all but name, and stays with its class.
    describe: ({ shape, from, to }, { text }, found) =>
      found?.kind === "function" && !/operator |this\[|^[^=]*\w ?\(/.test(shape) &&
        !text.slice(from, to).includes("\n")
        ? { ...found, kind: "field" }
        : found,
    handlerBody: /^\s*,[^\n]*=>\s*\{/,
    handlerSign: /=>\s*\{/,
  },
  {
    name: "C and C++",
    files: "c h cc cpp cxx c++ hh hpp hxx h++ ipp inl tpp cu cuh",
    prepare: withoutConditions,
    layout: "semicolons",
    comment: re`${SLASHES}|#(?![ \t]*define\b)(?:[^\\\n/]+|\\[^]|/(?!\*))*`,
    string:
      re`#(?:[^\\\n/]+|\\[^]|/\*[^]*?(?:\*/|$)|/)*|R"(?<tag>\w{0,16})\([^]*?(?:\)\k<tag>"|$)|${DOUBLE}|${CHARACTER}`,
    carriesOn: /^,/,
    standsAlone:
      /^(?:#[^]*|(?:public|private|protected|signals)(?: \w+)? ?:|[A-Z\d]+_[A-Z\d_]+(?:\(\))?|\w+(?: = [^,]*)?,)\s*$/,
    // Macros decorate declarations anywhere: `API int f()`, `class API Name`, `f() NOEXCEPT {`.
    noise: new RegExp(
      re`^(?:template ?|(?:public|private|protected): )+|\[\] (?=\w)|${MACRO} (?!const\b|final\b)(?=[A-Za-z_~])|(?<=\) |const )${MACRO}(?= ?[{;])`,
      "g",
    ),
    shapes: {
      field: /^#/,
      namespace: /^(?:(?:inline )?namespace\b|extern "C[+]*" ?\{)/,
      class: re`^(?:static )?(?:class|struct|union) (?!final\b)(?<name>NAME(?:::NAME)*)(?: final)? ?(?::.*)?\{\}`,
      function: re`^(?!typedef )[^=(]*?(?<![\w:~.])${NO_KEYWORD}
      (?<name>(?:NAME ?::)*(?:operator\b ?(?:\(\)|[^(]+?)|~?NAME)) ?\(\)(?![,.]).*\{\};?$`,
      type:
        re`^(?:typedef .*?\b(?=NAME(?:\[\]|\(\))*[;,])|typedef |enum (?:class |struct )?(?=[^=(]*\{)|(?:using|concept) (?=\w+ =))(?<name>NAME)?`,
      variable: TYPED_FIELD,
    },
    describe({ from, to, shape, parts }, { text }, found) {
      if (!found) return /^\w+(?: = .*)?,$/.test(shape) ? { kind: "field", name: /\w+/.exec(shape)![0] } : undefined;
      const written = text.slice(from, to);
      const macro = shape[0] === "#" && /define\s+(\w+)(\()?/.exec(written);
      if (macro) found = { name: macro[1], kind: macro[2] ? "function" : "field" };
      // The name of a pointer to a function is in brackets.
      if (/^typedef .*\(\) ?\(\);$/.test(shape)) found.name = /(\w{1,80})\s?\)\s{0,40}\(/.exec(written)?.[1] ?? "";
      // A definition made by a macro, such as `TEST(suite, name) { ... }`, is known by the macro's arguments.
      if (found.kind === "function" && /^[A-Z][A-Z\d_]+ ?\(\) ?\{/.test(shape) && written.startsWith(found.name)) {
        found.name += text.slice(parts[0].from - 1, parts[0].to + 1);
      }
      // What takes one line is as easily read among its neighbours.
      const isMinor = (macro || shape.startsWith("using") || found.kind === "variable") && !written.includes("\n");
      return isMinor ? { ...found, kind: "field" } : found;
    },
  },
];
