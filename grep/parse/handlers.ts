import type { Statement } from "./statements.ts";

const CALLEE = /(?:await )?(?!(?:if|while|switch|for|when|return|case|unless|raise)\b)(@?[\w$.?:>-]{1,80})[( ]/y;
const TITLE =
  /\s{0,40}(?:[\w.]{1,40}, (?=["']))?(?:"([^"\n]{0,200})"|'([^'\n]{0,200})'|`([^`\n]{0,200})`|:(\w{1,80})|([A-Z][\w:.]{0,80}))/y;
const TEST_GROUP = /^(?:[\w$]+\.)?(?:describe|suite|context)\b/;
const TAKES_CONSTANT = /\.(?:on|once|handle)$/;
const MAX_ARGUMENT_CHARACTERS = 1000;
/** How far past a call's arguments the start of its body is sought. */
export const BODY_REACH: number = ") do |name|\n".length;

/**
 * The name of a call that registers a handler under a title: `socket.on(edit)`, `get(/cart)`, `it(adds)`. `body` is
 * what must follow the title: the start of a function or a block.
 */
export function handlerName(text: string, { from, to, parts }: Statement, body: RegExp): string | undefined {
  CALLEE.lastIndex = from;
  const callee = parts.length ? CALLEE.exec(text)?.[1] : undefined;
  if (!callee) return undefined;
  // In `it.each(rows)("adds", ...)` the title is in the second pair of brackets.
  const list = parts[0].from !== CALLEE.lastIndex ? undefined : parts[parts[1]?.from === parts[0].to + 2 ? 1 : 0];
  TITLE.lastIndex = list?.from ?? CALLEE.lastIndex;
  const [, double, single, template, symbol, constant] = TITLE.exec(text) ?? [];
  const takesConstant = isTestGroup(callee) || TAKES_CONSTANT.test(callee);
  const title = double ?? single ?? template ?? symbol ?? (takesConstant ? constant : undefined);
  if (title === undefined) return undefined;
  const end = Math.min(list ? list.to + BODY_REACH : to, TITLE.lastIndex + MAX_ARGUMENT_CHARACTERS);
  return body.test(text.slice(TITLE.lastIndex, end)) ? `${callee}(${title})` : undefined;
}

/** Whether a handler's name is that of a group of tests. */
export function isTestGroup(name: string): boolean {
  return TEST_GROUP.test(name);
}
