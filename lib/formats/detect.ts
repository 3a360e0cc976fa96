/** `text` is searched for headings; `code` (source files, logs) is not. */
export type TextFormat = "html" | "markdown" | "json" | "xml" | "yaml" | "toml" | "csv" | "text" | "code";

const BY_TYPE: [RegExp, TextFormat][] = [
  [/^text\/html$|^application\/xhtml\+xml$/, "html"],
  [/[/-](?:markdown|mdx)$/, "markdown"],
  [/[/+-](?:json[l5c]?|jsonlines|ndjson)$/, "json"],
  [/[/+]xml$/, "xml"],
  [/[/+-]yaml$/, "yaml"],
  [/[/-]toml$/, "toml"],
  [/[/-](?:csv|tsv|(?:tab|comma)-separated-values)$/, "csv"],
  [/[/-](?:rst|asciidoc)$|\.rst$/, "text"],
  [/script$|^text\/(?:css$|x-)|[/-](?:sh|sql|graphql)$/, "code"],
];

const BY_EXTENSION: [RegExp, TextFormat][] = [
  [/^(?:x?html?|shtml)$/, "html"],
  [/^(?:md|markdown|mdx|mdown|mkd|mdc|qmd|rmd)$/, "markdown"],
  [/^(?:json[l5c]?|ndjson|geojson|jsonld|ipynb|har|webmanifest|avsc)$/, "json"],
  [/^(?:xml|xsd|xslt?|rss|atom|rdf|wsdl|plist|pom|csproj|xaml|opml|kml|gpx|svg)$/, "xml"],
  [/^(?:ya?ml|cff)$/, "yaml"],
  [/^(?:toml|ini|cfg)$/, "toml"],
  [/^(?:csv|tsv|psv|tab)$/, "csv"],
  [/^(?:rst|rest|adoc|asciidoc)$/, "text"],
  [
    /^(?:[cm]?[jt]sx?|py[iw]?|rb|go|rs|java|kts?|scala|swift|[ch](?:pp|xx)?|cc|hh|cs|mm?|php|p[lm]|lua|r|jl|dart|exs?|erl|hs|ml|clj|zig|(?:ba|z|fi)?sh|ps1|bat|sql|s?css|less|vue|svelte|astro|proto|graphql|tf|nix|mk|cmake|gradle|tex|diff|patch|log|conf|properties|lock)$/,
    "code",
  ],
];
const CODE_NAMES =
  /^(?:(?:gnu)?makefile|dockerfile|containerfile|gemfile|rakefile|justfile|cmakelists\.txt|requirements.*\.txt|robots\.txt)$/;

/** Comments, an XML declaration and white space, which may stand before the first element. */
const PROLOGUE = /^(?:\s|<!--[^]*?-->|<\?[^>]*>)*/;
const HTML_DOCUMENT = /^<(?:!doctype\s+html|html)[\s>]/i;
const HTML_ELEMENT =
  /^<(?:head|body|meta|title|link|script|style|main|article|section|aside|header|hgroup|nav|details|noscript|iframe|strong|em|hr|li|div|p|h[1-6]|table|[uod]l|pre|form|center|blockquote|span|font|img|br|[abi])[\s/>]/i;
const JSON_START = /^\s*(?:\{\s*(?:"|\}|\/[/*])|\[\s*(?:[[\]{"]|(?:-?\d[\d.e+-]*|true|false|null)\s*[,\]]))/;

/** The format of a text, from its media type (without parameters), its file name or URL path, and how it starts. */
export function detectFormat(text: string, essence: string, name = ""): TextFormat {
  const file = name.toLowerCase().split(/[\\/]/).at(-1)!;
  const declared = BY_TYPE.find(([pattern]) => pattern.test(essence))?.[1];
  const named = CODE_NAMES.test(file) ? "code" : formatOfName(file);
  const head = text.slice(0, 16_384);
  const markup = head.replace(PROLOGUE, "");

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
  return format ?? formatOfContent(head, markup, essence === "text/plain");
}

function formatOfName(file: string): TextFormat | undefined {
  if (/^llms(?:-\w+)?\.txt$/.test(file)) return "markdown";
  const extension = /\.(\w+)$/.exec(file.replace(/(\.(?:rst|md))\.txt$/, "$1"))?.[1] ?? "";
  return BY_EXTENSION.find(([pattern]) => pattern.test(extension))?.[1];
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
