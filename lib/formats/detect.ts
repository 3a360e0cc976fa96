import { formatOfName, formatOfType, type TextFormat } from "./formats.ts";

/** Comments, an XML declaration and white space, which may stand before the first element. */
const PROLOGUE = /^(?:\s|<!--[^]*?-->|<\?[^>]*>)*/;
const HTML_DOCUMENT = /^<(?:!doctype\s+html|html)[\s>]/i;
const HTML_ELEMENT =
  /^<(?:head|body|meta|title|link|script|style|main|article|section|aside|header|hgroup|nav|details|noscript|iframe|strong|em|hr|li|div|p|h[1-6]|table|[uod]l|pre|form|center|blockquote|span|font|img|br|[abi])[\s/>]/i;
const JSON_START = /^\s*(?:\{\s*(?:"|\}|\/[/*])|\[\s*(?:[[\]{"]|(?:-?\d[\d.e+-]*|true|false|null)\s*[,\]]))/;

const NOTEBOOK_START =
  /^\s*\{\s*"(?:cells"\s*:\s*\[[^]*"cell_type"|(?:metadata|nbformat)"[^]*"(?:nbformat|cell_type)")/;

/** The format of a text, from its media type (without parameters), its file name or URL path, and how it starts. */
export function detectFormat(text: string, essence: string, name = ""): TextFormat {
  const declared = formatOfType(essence), named = formatOfName(name);
  const head = text.slice(0, 16_384);
  const markup = head.replace(PROLOGUE, "");

  const mayBeJson = (declared ?? named ?? "json") === "json";
  if (mayBeJson && (named === "notebook" || NOTEBOOK_START.test(head))) return "notebook";
  // Servers call anything HTML, and a URL may end in `.md` or `.js` and still be a page about that file.
  if (declared === "html") {
    if (markup.startsWith("<") && (named !== "markdown" || !looksLikeMarkdown(head) || HTML_DOCUMENT.test(markup))) {
      return /^\s*<\?xml/.test(head) && !/<html|<body/i.test(head) && !HTML_ELEMENT.test(markup) ? "xml" : "html";
    }
    if (JSON_START.test(head)) return "json";
    if (named && named !== "code" && named !== "html") return named;
    return /<[a-z!][^<>]*>|&#?\w+;/i.test(text) ? "html" : formatOfContent(head, markup, true);
  }
  const format = declared ?? named;
  if (HTML_DOCUMENT.test(markup) && format !== "code") return "html";
  if (format) return format;
  const guessed = formatOfContent(head, markup, essence === "text/plain");
  // A list of releases can look like YAML.
  return guessed === "yaml" && /(?:news|change(?:s|log)|history)[^\\/]*$/i.test(name) ? "text" : guessed;
}

function formatOfContent(head: string, markup: string, plain: boolean): TextFormat {
  if (JSON_START.test(head)) return "json";
  if (head.startsWith("#!")) return "code";
  if (/^\s*<\?xml/.test(head)) return /<html[\s>]/i.test(head.slice(0, 3000)) ? "html" : "xml";
  if (looksLikeYaml(head)) return "yaml";
  if (looksLikeMarkdown(head)) return "markdown";
  if (HTML_ELEMENT.test(markup)) return plain ? "text" : "html";
  if (/^<(?:!doctype\s|[a-z_][\w:.-]*[\s/>])/i.test(markup) && head.includes("</")) return "xml";
  return looksLikeTable(head) ? "csv" : "text";
}

/** A `# comment` in a script looks like a heading, so it takes a second sign of Markdown. */
function looksLikeMarkdown(head: string): boolean {
  const opensWithHeading = /^\s*#{1,3} \S.*\n\n/.test(head);
  const hasHeading = opensWithHeading || /(?:^|\n\n)#{1,6} \S|\S\n(?:={3,}|-{3,})\n/.test(head);
  if (/^(?:import [\w{*]|from \S+ import |def \w+\(|#include\s)/m.test(head.split("```", 1)[0])) return false;
  const signs = /^ {0,3}```[\w+-]*$|(?:^|[ (])\[[^[\]\n]{1,200}\]\([^()\s]{1,500}\)|^\|? ?:?-{3,}:? ?\| ?:?-{3}/m;
  if (hasHeading && signs.test(head)) return true;
  return (opensWithHeading || /^---\n\w+:/.test(head) || /\n\n## \S.*\n\n/.test(head)) &&
    /^#{1,6} \S.*\n\n(?:\p{Lu}\p{L}*,? \p{L}+,? [^={};\n]+$|[-*] \S)/mu.test(head);
}

/** Every line at the margin is a key, an item or a comment, and some lines are nested. */
function looksLikeYaml(head: string): boolean {
  const lines = head.split("\n", 200).slice(0, -1).filter((line) => /^[^\s#]/.test(line));
  const isYaml = (line: string) => /^(?:["']?[\w$./-]+["']?:(?: |$)|- |---|%YAML)/.test(line);
  return lines.length > 0 && lines.every(isYaml) && /:\n(?: +[\w"'$/-]|- )/.test(head);
}

/** Short fields in the same number on every line, under a first line of names. */
function looksLikeTable(head: string): boolean {
  if (/^sep=.\n/i.test(head)) return true;
  const lines = head.replace(/"[^"]*"/g, "x").split("\n", 21).slice(0, -1).filter((line) => line !== "");
  return lines.length >= 3 && [",", ";", "\t"].some((separator) => {
    const names = lines[0].split(separator);
    return names.length > 1 && names.every((name) => /^[\p{L}_#][^={}]{0,40}$/u.test(name)) &&
      lines.every((line) => line.split(separator).length === names.length);
  });
}
