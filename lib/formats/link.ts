const UNQUOTABLE_SCHEMES = new Set(["javascript:", "vbscript:", "data:"]);

/**
 * A link's absolute target, safe inside `[text](…)`. Undefined where the link should stay plain text: it leads within
 * the page, runs code or is malformed. Without a base, a relative target stays as written.
 */
export function linkTarget(href: string, base: string | undefined): string | undefined {
  const written = href.trim();
  if (written === "" || written.startsWith("#")) return undefined;
  if (base === undefined && !written.includes(":")) return escaped(written);
  try {
    const url = new URL(written, base);
    return UNQUOTABLE_SCHEMES.has(url.protocol) ? undefined : escaped(url.href);
  } catch {
    return base !== undefined || /^[a-z][a-z\d+.-]*:/i.test(written) ? undefined : escaped(written);
  }
}

function escaped(target: string): string {
  return target.replace(/[()\s]/g, (mark) => mark === "(" ? "%28" : mark === ")" ? "%29" : encodeURIComponent(mark));
}

/** Text with each `[text](target)` reduced to its text, as rankers and judges see it. */
export function withoutLinkTargets(text: string): string {
  return text.includes("](") ? text.replace(/\[((?:[^[\]\n]|\[[^[\]\n]*\])*)\]\([^()\s]+\)/g, "$1") : text;
}
