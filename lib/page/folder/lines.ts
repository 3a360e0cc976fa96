/** In the index, a document's first line has its menus and this one its title. Each other is a heading or a passage. */
export const TITLE_LINE = 2;
