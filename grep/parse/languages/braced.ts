import type { Rules } from "../by_rules.ts";
import {
  ANNOTATION,
  CHARACTER,
  DOUBLE,
  ENUM_MEMBER,
  HEREDOC,
  INTERPOLATED,
  LONG_DOUBLE,
  LONG_SINGLE,
  QUOTED_NAME,
  RAW_TRIPLE,
  re,
  SLASHES,
} from "./patterns.ts";

/** Languages whose blocks are in brackets, and whose declarations start with a keyword. */
export const BRACED: Rules[] = [
  {
    name: "Go",
    files: "go",
    layout: "lines",
    comment: SLASHES,
    string: re`${DOUBLE}|${CHARACTER}|\x60[^\x60]*\x60?`,
    shapes: {
      function: re`^func (?:\(\) )?(?<name>NAME)(?:\[\])?\(`,
      type: re`^(?:type |(?=NAME(?:\[\])? (?:struct|interface) ?\{\}$))(?<name>NAME)`,
      variable: re`^(?:const|var) (?:(?<name>NAME)|\()`,
      field: re`^(?!import\b|package\b|type\b)(?<name>NAME)(?:$|\(\)| (?!:=))`,
    },
    describe({ from, shape }, { text }, found) {
      const head = text.slice(from, from + 400);
      // A group of constants or variables holds members, and so does a field with a struct of its own.
      if (found && /^(?:const|var) \(|^\S+ \S*struct ?\{\}$/.test(shape)) found.isObject = found.kind !== "type";
      if (found?.kind === "variable") found.name ||= /^\s*(\w+)/m.exec(head.slice(head.indexOf("(") + 1))?.[1] ?? "_";
      if (found && shape.startsWith("func (")) {
        found.name = `${/([^\s(*[]*)(?:\[.*?\])?\)/.exec(head)?.[1]}.${found.name}`;
      }
      return found;
    },
    handlerBody: /^\s*,[^\n]*\bfunc ?\(/,
    handlerSign: /\Wfunc ?\(/,
  },
  {
    name: "Rust",
    files: "rs",
    layout: "semicolons",
    comment: SLASHES,
    string: re`r(?<=\b[bc]?r)(?<hashes>#*)"[^]*?(?:"\k<hashes>|$)|${LONG_DOUBLE}|${CHARACTER}`,
    standsAlone: /^(?:#!\[\]|(?!.*\b(?:fn|impl|where|struct|enum|trait|type|const)\b).*,) $/,
    noise:
      /^(?:#\[\] ?|pub(?: ?\(\))? |(?:default|async|unsafe|const(?= (?:fn|unsafe|async|extern)\b)|extern(?: "\S*")?) )+/,
    shapes: {
      function: re`^(?:fn |macro_rules! ?)(?:r#)?(?<name>NAME)`,
      class:
        re`^(?:trait |impl\b(?:(?! where ).)*? for |impl ?)(?:&(?:'\w+ )?(?:mut )?|dyn |\w+::)*(?<name>NAME|\(\)|\[\])`,
      type: re`^(?:struct|enum|union|type) (?<name>NAME)`,
      variable: re`^(?:const|static) (?:mut |ref )?(?<name>NAME)`,
      namespace: /^(?:mod |\{\}|[\w:]+! ?\{\})/,
      field: re`^(?<name>NAME)(?:: |(?: ?\(\)| \{\}| = .*)?,$)`,
    },
    describe: ({ shape, parts }, { text }, found) =>
      shape.startsWith("impl") && !text.slice(parts.at(-1)?.from, parts.at(-1)?.to).trim() ? undefined : found,
  },
  {
    name: "Kotlin",
    files: "kt kts",
    layout: "lines",
    comment: SLASHES,
    string: re`${RAW_TRIPLE}|${INTERPOLATED}|${CHARACTER}|\x60[^\x60\n]*\x60?`,
    carriesOn: /^(?:where |by |[gs]et\()/,
    noise:
      re`^(?:${ANNOTATION}|(?:public|private|protected|internal|open|final|abstract|sealed|data|enum|annotation|inner|value|
    inline|override|suspend|tailrec|operator|infix|external|const|lateinit|expect|actual|fun(?= interface)) )+`,
    shapes: {
      namespace: /^companion object\b/,
      class: re`^(?:class|interface|object) (?<name>${QUOTED_NAME})`,
      function: re`^(?:fun +(?:[^(\x60]*\.|\(\)\??\.)?|(?=constructor ?\(|init ?\{))(?<name>${QUOTED_NAME})`,
      type: re`^typealias (?<name>NAME)`,
      variable: re`^va[lr] +(?:[\w.?]+\.)?(?<name>${QUOTED_NAME})`,
      field: ENUM_MEMBER,
    },
    handlerBody: /^[^\n]*\) ?\{/,
  },
  {
    name: "PHP",
    files: "php phtml #!php",
    layout: "semicolons",
    // Whatever stands outside the tags is a page, not code.
    comment: re`${SLASHES}|#(?!\[).*|(?:^|\?>)[^]*?(?:<\?(?:php)?|$)`,
    string: re`(?=<<<)${HEREDOC}|${LONG_DOUBLE}|${LONG_SINGLE}`,
    noise: /^(?:#\[\] ?|(?:public|private|protected|static|final|abstract|readonly) )+/,
    shapes: {
      function: re`^function &?(?<name>NAME)`,
      class: re`^(?:class|interface|trait|enum) (?<name>NAME)`,
      field: re`^(?:const (?:\w+ )?|case |(?:[\w?|\\]+ )?\$)(?<name>\w+) ?(?:;|= (?!function))`,
    },
    handlerBody: /^\s*,[^\n]*\bfunction ?\(/,
  },
  {
    name: "HCL",
    files: "tf tfvars hcl tofu nomad",
    layout: "lines",
    comment: re`${SLASHES}|#.*`,
    string: re`<<-?(?<tag>\w+)\n[^]*?(?:(?<=\n[ \t]{0,80})\k<tag>(?=\n)|$)|${INTERPOLATED}`,
    shapes: { type: /^(?<name>[\w-]+(?: "?[^\s"={]+"?)*) ?\{\}/, variable: /^(?<name>[\w-]+) ?=/ },
    // A block is named as Terraform refers to it: `aws_s3_bucket.logs`, `module.network`, `var.region`.
    describe: (_, __, found) =>
      found &&
      { ...found, name: found.name.replace(/^resource /, "").replace(/^variable /, "var ").replaceAll(" ", ".") },
  },
  {
    name: "SQL",
    files: "sql",
    layout: "semicolons",
    comment: /--.*|\/\*[^]*?(?:\*\/|$)/,
    string: re`(?<tag>\$\w{0,20}\$)[^]*?(?:\k<tag>|$)|'(?:[^'\\]+|\\[^'])*'?`,
    shapes: {
      type: /^create (?:\w+ ){0,3}?(?:table|view|type|index|sequence) (?:if not exists )?(?<name>[\w."`]+)/i,
      function: /^create (?:\S+ ){0,3}?(?:function|procedure|trigger) (?:if not exists )?(?<name>[\w."`]+)/i,
    },
  },
];
