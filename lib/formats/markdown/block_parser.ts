import MarkdownIt, { type Env, type StateBlock, type Token } from "markdown-it/browser";
import { TAB_MARK } from "./tabs.ts";

type BlockRule = (state: StateBlock, first: number, end: number, silent: boolean) => boolean;

/** markdown-it drops what lies more than 100 levels deep, so from this level on lists and quotes are plain text. */
const DEEPEST_LEVEL = 64;
/** Each takes about 400 bytes, and all are held at once. */
const MOST_TOKENS = 250_000;
const FENCE_LINE = /^(?:```|~~~)/;
const RAW_HTML = /^<(?:pre|script|style|textarea|!--)/i;

/** CommonMark's block structure with GFM tables, changed only where the parser would lose or damage text. */
const parser = new MarkdownIt({ html: true });
const { ruler } = parser.block;
const [paragraph, table, reference, html] = ["paragraph", "table", "reference", "html_block"].map(standardRule);

ruler.before("table", "too_deep", (state, ...rest) => state.level >= DEEPEST_LEVEL && paragraph(state, ...rest));
ruler.before("too_deep", "too_many", (state) => {
  if (state.tokens.length > MOST_TOKENS) throw new TooManyBlocks();
  return false;
});
ruler.after("code", "tab_mark", tabMark, { alt: ["paragraph", "reference", "blockquote", "list"] });
ruler.at("table", tableAsLines, { alt: ["paragraph", "reference"] });
ruler.at("html_block", htmlUpToFence, { alt: ["paragraph", "reference", "blockquote"] });
// A footnote of one word has the form of a link definition.
ruler.at(
  "reference",
  (state, first, ...rest) => !lineOf(state, first).startsWith("[^") && reference(state, first, ...rest),
);

export class TooManyBlocks extends Error {}

/** The block tokens of `text`. Link definitions go into `env.references`. A table is one token, a row to a line. */
export function parseBlocks(text: string, env: Env): Token[] {
  const tokens: Token[] = [];
  parser.block.parse(text, parser, env, tokens);
  return tokens;
}

function standardRule(name: string): BlockRule {
  return (ruler as unknown as { __rules__: { name: string; fn: BlockRule }[] }).__rules__
    .find((rule) => rule.name === name)!.fn;
}

function lineOf(state: StateBlock, line: number): string {
  return state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]);
}

/** GFM drops the cells that a row has more than its header, and a token a cell is too much for a long table. */
function tableAsLines(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  if (!table(state, first, end, true)) return false;
  if (silent) return true;
  const token = state.push("table", "table", 0), scratch = new state.Token("", "", 0), { push } = state;
  state.push = () => scratch;
  table(state, first, end, false);
  state.push = push;
  const rows = [lineOf(state, first)];
  for (let line = first + 2; line < state.line; line++) rows.push(lineOf(state, line));
  token.content = rows.join("\n");
  token.map = [first, state.line];
  return true;
}

/** A tab's tag is a block of its own, however closely text follows it. */
function tabMark(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  const lines = [lineOf(state, first).trimEnd()];
  if (!TAB_MARK.test(lines[0])) return false;
  if (silent) return true;
  const isUnfinished = () => lines[0].startsWith("<") && !lines.at(-1)!.includes(">");
  while (isUnfinished() && lines.length < 20 && first + lines.length < end && !state.isEmpty(first + lines.length)) {
    lines.push(lineOf(state, first + lines.length));
  }
  state.line = first + lines.length;
  Object.assign(state.push("tab_mark", "", 0), { content: lines.join("\n"), map: [first, state.line] });
  return true;
}

/** MDX puts fences right under tags. CommonMark would take half of the code for HTML and the rest for Markdown. */
function htmlUpToFence(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  const opening = lineOf(state, first);
  if (!opening.startsWith("<")) return false;
  if (silent || RAW_HTML.test(opening)) return html(state, first, end, silent);
  if (!html(state, first, first + 1, false)) return false;
  state.tokens.pop();
  let last = first + 1;
  while (last < end && !state.isEmpty(last) && state.sCount[last] >= state.blkIndent) {
    if (FENCE_LINE.test(lineOf(state, last)) || TAB_MARK.test(lineOf(state, last))) break;
    last++;
  }
  return html(state, first, last, false);
}
