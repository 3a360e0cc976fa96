/** In the index, a document's first line has its menus and this one its title. Each other is a heading or a passage. */
export const TITLE_LINE = 2;

/** Hyphenated words, such as a long flag, are indexed as identifiers are: by their parts, and whole. */
export function withHyphensJoined(text: string): string {
  return text.replace(/\b-\b/g, "_");
}
