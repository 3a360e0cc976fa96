import type { ParsedHtml } from "../parse/parse_html.ts";

/** A rule with no other inside it. */
const PLAIN_RULE = /(?<=^|[{}])([^{}@;]{1,8000})\{([^{}]{0,3000})\}/g;
const NOT_RULES = /\/\*[^*]*\*+(?:[^/*][^*]*\*+){0,1000}?\/|base64,[\w+/=]+|<!--|-->/g;
const EMPTY_GROUP = /@(?:media|supports)[^{}@]*\{\s*\}/g;
const CLASS_NAME = /(?<=\.)(?:[\w-]|\\.)+/g;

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
export function pruned(css: string, { classNames, spanClassNames }: ParsedHtml, partial: boolean): string {
  const shrinks = !partial || /font(?:-size)?: ?(?:[0-2](?:px|pt)?(?![\w.%])|0?\.0)/i.test(css);
  const fades = /opacity: ?0(?![.\d])|height: ?0/i.test(css);
  const matters = (selectors: string, body: string) =>
    LAYOUT.test(body) || (partial ? SAME_COLOURS : INK).test(body) || (shrinks && /font(?:-size)?:/i.test(body)) ||
    (fades && /trans[fi]|animation|(?<!line-)height|overflow/i.test(body)) ||
    (SIDE_SPACE.test(body) &&
      (/span|\*/.test(selectors) || selectors.match(CLASS_NAME)?.some((name) => spanClassNames.has(name))));
  return css.replace(NOT_RULES, "").replace(
    PLAIN_RULE,
    (rule, selectors: string, body: string) =>
      (isUsed(selectors, classNames, body) && matters(selectors, body)) || endsInString(rule) ? rule : "",
  ).replace(EMPTY_GROUP, "");
}

/** Whether the page has the classes of some selector. A rule that shows something may name a state that a script sets. */
function isUsed(selectors: string, classNames: Set<string>, body: string): boolean {
  if (/[^\s!-~]|\\[\d[(]/.test(selectors)) return true;
  const has = (name: string) => classNames.has(name.includes("\\") ? name.replaceAll("\\", "") : name);
  return selectors.replace(/\([^()]*\)|\[[^[\]]*\]/g, "").split(",").some((selector) => {
    const names = selector.match(CLASS_NAME);
    return !names || names.every(has) || (names.slice(-2).some(has) && SHOWS.test(body));
  });
}

/** A brace in a string ends no rule. */
function endsInString(rule: string): boolean {
  return /["']/.test(rule) && /["']/.test(rule.replace(/"[^"]*"|'[^']*'/g, ""));
}
