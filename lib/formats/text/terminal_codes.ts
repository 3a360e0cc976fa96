// deno-lint-ignore-file no-control-regex

/** Colours and cursor moves, titles and links, and changes of character set. */
const ESCAPE_SEQUENCE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-B]|[78=>M])/g;
/** `man` makes bold and underlined letters by printing over a backspace. */
const OVERSTRIKE = /[^\n\x08]\x08/gu;

/** Text as a terminal shows it, without the codes that colour and emphasise it. */
export function withoutTerminalCodes(text: string): string {
  const plain = text.includes("\x1b") ? text.replace(ESCAPE_SEQUENCE, "") : text;
  return plain.includes("\x08") ? plain.replace(OVERSTRIKE, "") : plain;
}
