import type { ParsedHtml } from "../parse/parse_html.ts";
import { PROPERTIES } from "./declarations.ts";

/** A rule with no other inside it. */
const PLAIN_RULE = /(?<=^|[{}])([^{}@;]{1,8000})\{([^{}]{0,3000})\}/g;
const NOT_RULES = /\/\*[^*]*\*+(?:[^/*][^*]*\*+){0,1000}?\/|base64,[\w+/=]+|<!--|-->|@font-face\s*\{[^{}*]*\}/g;
const EMPTY_GROUP = /@(?:media|supports)[^{}@]*\{\s*\}/g;
/** A value that holds no mark of a rule's structure, and whose quotes and brackets are closed. */
const PLAIN_VALUE =
  /[^;{}"'()\\]*(?:(?:\((?:[^;{}"'()\\]|\([^;{}"'()\\]*\)){0,500}\)|"[^;{}"\\]*"|'[^;{}'\\]*')[^;{}"'()\\]*){0,50}/;
/** A declaration of a property that says nothing about the text. */
const UNREAD_DECLARATION = new RegExp(
  `(?<=[{;])\\s*(?!(?:${PROPERTIES.join("|")})\\s*:)[\\w-]+:${PLAIN_VALUE.source}(?:;|(?=\\}))`,
  "gi",
);
const CLASS_NAME = /(?<=\.)(?:[\w-]|\\.)+/g;
const CLASS_OR_ID = /[.#][\w-]+/g;

const SHOWS = /display|visib|opacity|clip|height|transform|animation/i;
const LAYOUT =
  /display|visib|white-space: ?(?!now)|mono|courier|consolas|menlo|monaco|opacity|clip|line-through|vertical-align: ?su|user-select|content: ?["'][^"']|: ?-\d{3}|scale.?\(0[,)]|(?:height|width): ?[01](?:px)?(?![\w.%])/i;
const INK = /(?<!-)color|background|position|text-shadow|text-stroke/i;
const SIDE_SPACE = /margin|padding|float/i;
const SAME_COLOURS =
  /(?<!-)color: ?transparent|(?<!-)(?:background(?:-color)?|color): ?([^;]+);(?:.*;)?\s*(?:background(?:-color)?|color): ?\1\s*(?:;|$)/is;

/**
 * A sheet without the rules that are for other pages, or only for looks. They are most of it, and parsing them would
 * take as long as reading the page. `partial` says that the page has other sheets, so that colours from different rules
 * prove nothing.
 */
export function pruned(css: string, page: ParsedHtml, partial: boolean): string {
  const { classNames, spanClassNames } = page;
  const shrinks = !partial || /font(?:-size)?: ?(?:[0-2](?:px|pt)?(?![\w.%])|0?\.0)/i.test(css);
  const fades = /opacity: ?0(?![.\d])|height: ?0/i.test(css);
  const matters = (selectors: string, body: string) =>
    LAYOUT.test(body) || (partial ? SAME_COLOURS : INK).test(body) || (shrinks && /font(?:-size)?:/i.test(body)) ||
    (fades && /trans[fi]|animation|(?<!line-)height|overflow/i.test(body)) ||
    (SIDE_SPACE.test(body) &&
      (/span|\*/.test(selectors) || selectors.match(CLASS_NAME)?.some((name) => spanClassNames.has(name))));
  const prunedRule = (rule: string, selectors: string, body: string) => {
    if (endsInString(rule)) return rule;
    if (!isUsed(selectors, classNames, body) || !matters(selectors, body)) return "";
    if (!/[,#]/.test(selectors) || /[^\s\w.,:#>+~*-]/.test(selectors)) return rule;
    const used = selectors.split(",").filter((selector) => !isForOtherPages(selector, page));
    return used.length > 0 ? `${used.join(",")}{${body}}` : "";
  };
  return css.replace(NOT_RULES, "").replace(PLAIN_RULE, prunedRule).replace(UNREAD_DECLARATION, "")
    .replace(EMPTY_GROUP, "");
}

/** Whether a plain selector needs a name that the page lacks, and its subject has none that the page has. */
function isForOtherPages(selector: string, { classNames, ids }: ParsedHtml): boolean {
  const has = (name: string) => (name[0] === "#" ? ids : classNames).has(name.slice(1));
  if (selector.match(CLASS_OR_ID)?.every(has) ?? true) return false;
  return !selector.trimEnd().split(/[\s>+~]/).at(-1)!.match(CLASS_OR_ID)?.some(has);
}

/** Whether the page has the classes of some selector. A rule that shows something may name a state that a script sets. */
function isUsed(selectors: string, classNames: Set<string>, body: string): boolean {
  if (/[^\s!-~]|\\[\d[(]/.test(selectors)) return true;
  const has = (name: string) => classNames.has(name.includes("\\") ? name.replaceAll("\\", "") : name);
  const mayMatch = (selector: string) => {
    const names = selector.match(CLASS_NAME);
    return !names || names.every(has) || (names.slice(-2).some(has) && SHOWS.test(body));
  };
  if (!/[,([]/.test(selectors)) return mayMatch(selectors);
  return selectors.replace(/\([^()]*\)|\[[^[\]]*\]/g, "").split(",").some(mayMatch);
}

/** A brace in a string ends no rule. */
function endsInString(rule: string): boolean {
  return /["']/.test(rule) && /["']/.test(rule.replace(/"[^"]*"|'[^']*'/g, ""));
}
