/** A set written as words. */
export function words(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

export const HEADINGS = words("h1 h2 h3 h4 h5 h6");

/** Elements whose start tag ends an open paragraph. */
export const ENDS_PARAGRAPH = words(`
  address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer form h1 h2
  h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p plaintext pre search section summary table ul xmp`);

export const TABLE_PARTS = words("caption col colgroup tbody td tfoot th thead tr");

/** Elements that start on a line of their own. */
export const BLOCKS: ReadonlySet<string> = new Set([...ENDS_PARAGRAPH, ...TABLE_PARTS, "legend", "body"]);

export const VOID = words("area base basefont br col embed frame hr img input keygen link meta param source track wbr");

/** Their text is not for reading. */
export const UNREAD = words(
  `audio canvas datalist iframe map noembed noframes optgroup option rp script select style svg
  title video`,
);

export const PREFORMATTED = words("listing plaintext pre textarea xmp");

export function isLinkOrButton({ tag }: { tag: string }): boolean {
  return tag === "a" || tag === "button";
}
