/** What is learnt from one part of a Word file after another. */
export interface Findings {
  /** The ids of the styles that give text a background. */
  shadedStyles: Set<string>;
  /** Some text was taken out. */
  unreadable?: boolean;
}

const RUN = /<w:r(?: [^<>]*)?>(?:(?!<w:r[ >])[^])*?<\/w:r>/g;
const TEXT = /(<w:t(?: [^<>]*)?>)([^<]+)/g;
const FORMULA = /<m:oMath[ >](?:(?!<m:oMath[ >])[^])*?<\/m:oMath>/g;
/** What stands for the parts of a formula that are not letters. */
const FORMULA_MARKS: Record<string, string> = {
  "m:num": "(",
  "/m:num": ")/",
  "m:den": "(",
  "/m:den": ")",
  "m:sup": "^(",
  "/m:sup": ")",
  "m:sub": "_(",
  "/m:sub": ")",
  "m:rad": "√(",
  "/m:rad": ")",
  "m:d": "(",
  "/m:d": ")",
};

/**
 * Rewrites what mammoth passes over in a part of a Word file: hidden text is labelled, unreadable text is taken out,
 * and formulas become plain text.
 */
export function withRunsAsSeen(xml: string, found: Findings): string {
  for (const style of xml.split("<w:style ").slice(1)) {
    const [, id] = /w:styleId="([^"]*)/.exec(style) ?? [], [, parent] = /<w:basedOn w:val="([^"]*)/.exec(style) ?? [];
    if (style.includes("<w:shd ") || found.shadedStyles.has(parent)) found.shadedStyles.add(id);
  }
  const withFormulas = xml.replace(/<\/?m:oMathPara(?: [^<>]*)?>/g, "").replace(FORMULA, (formula) => {
    const parts = formula.matchAll(/<m:t(?: [^<>]*)?>([^<]*)|<m:chr m:val="([^"]*)|<(\/?m:\w+)>/g);
    const text = Array.from(parts, ([, letters, sign, tag]) => letters ?? sign ?? FORMULA_MARKS[tag] ?? "").join("");
    return `<w:r><w:t xml:space="preserve">${text.replace(/(?<=[_^])\((\w)\)/g, "$1")}</w:t></w:r>`;
  });
  if (!/<w:vanish|<w:color |<w:sz w:val="[0-2]"/.test(xml)) return withFormulas;
  // The colour behind text is unknown in a table, and wherever a picture or box may lie.
  const isPlainPage = !/<w:background |<w:txbxContent|behindDoc="1"/.test(xml);
  let tables = 0;
  return withFormulas.split(/(?=<w:p[ >]|<w:tbl>|<\/w:tbl>)/).map((part) => {
    tables += Number(part.startsWith("<w:tbl>")) - Number(part.startsWith("</w:tbl>"));
    const isStyled = Array.from(part.matchAll(/<w:[pr]Style w:val="([^"]*)/g)).some(([, id]) =>
      found.shadedStyles.has(id)
    );
    const page = isPlainPage && tables === 0 && !isStyled ? "FFFFFF" : undefined;
    const behind = fillOf(part.split(/<w:r[ >]|<w:rPr>/, 1)[0]) ?? page;
    return part.replace(
      RUN,
      (run) => runAsSeen(run, run.includes("<w:highlight ") ? undefined : fillOf(run) ?? behind, found),
    );
  }).join("");
}

function fillOf(xml: string): string | undefined {
  return /<w:shd [^<>]*w:fill="([\dA-F]{6})"/i.exec(xml)?.[1];
}

function runAsSeen(run: string, background: string | undefined, found: Findings): string {
  if (/<w:vanish(?: w:val="(?:1|true|on)")? ?\/>/.test(run)) return run.replace(TEXT, "$1[hidden: $2]");
  const colour = /<w:color w:val="(\w+)"/.exec(run)?.[1].toUpperCase();
  if (!/<w:sz w:val="[0-2]"/.test(run) && (!colour || colour !== background?.toUpperCase())) return run;
  return run.replace(TEXT, (whole, tag, text) => text.trim() === "" ? whole : (found.unreadable = true, tag));
}
