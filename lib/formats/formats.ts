/** The formats that are read. A new one needs its reader and an entry here. Readers load when first needed. */
import type { Document } from "./document.ts";

/** What a reader may need besides the content. */
export interface ReadContext {
  /** What relative links are resolved against. */
  baseUrl?: string;
  /** The most that compressed content may inflate to. */
  maxBytes: number;
  signal?: AbortSignal;
}

interface Format<Content> {
  /** Its file name endings, without the dot. */
  endings: RegExp;
  /** Its whole file names, in lower case. They count for more than an ending. */
  names?: RegExp;
  read(content: Content, context: ReadContext): Promise<Document>;
}

interface TextFormatEntry extends Format<string> {
  /** Its media types, without parameters. The first format that matches has the type. */
  types?: RegExp;
}

interface BinaryFormatEntry extends Format<Uint8Array> {
  /** Whether bytes are of this format, whatever their label says. */
  matches(bytes: Uint8Array): boolean;
}

export const BINARY_FORMATS: Record<string, BinaryFormatEntry> = {
  pdf: {
    endings: /^pdf$/,
    matches: isPdf,
    read: async (bytes, { signal }) => (await import("./pdf/read_pdf.ts")).readPdf(bytes, signal),
  },
  docx: {
    endings: /^do[ct][xm]$/,
    matches: isDocx,
    read: async (bytes, { maxBytes }) => (await import("./docx/read_docx.ts")).readDocx(bytes, maxBytes),
  },
};

export const TEXT_FORMATS = {
  html: {
    endings: /^(?:x?html?|shtml)$/,
    types: /^text\/html$|^application\/xhtml\+xml$/,
    read: async (text, { baseUrl }) => (await import("./html/read_html.ts")).readHtml(text, baseUrl),
  },
  markdown: {
    endings: /^(?:md|markdown|mdx|mdown|mkd|mdc|qmd|rmd)$/,
    names: /^llms(?:-\w+)?\.txt$|\.md\.txt$/,
    types: /[/-](?:markdown|mdx)$/,
    read: async (text, { baseUrl }) => (await import("./markdown/read_markdown.ts")).readMarkdown(text, baseUrl),
  },
  notebook: {
    endings: /^ipynb$/,
    types: /ipynb/,
    read: async (text, { baseUrl }) => (await import("./notebook/read_notebook.ts")).readNotebook(text, baseUrl),
  },
  json: {
    endings: /^(?:json[l5c]?|ndjson|geojson|jsonld|har|webmanifest|avsc)$/,
    types: /[/+-](?:json[l5c]?|jsonlines|ndjson)$/,
    read: async (text) => (await import("./data/read_json.ts")).readJson(text),
  },
  xml: {
    endings: /^(?:xml|xsd|xslt?|rss|atom|rdf|wsdl|plist|pom|csproj|xaml|opml|kml|gpx|svg)$/,
    types: /[/+]xml$/,
    read: async (text) => (await import("./data/read_xml.ts")).readXml(text),
  },
  yaml: {
    endings: /^(?:ya?ml|cff)$/,
    types: /[/+-]yaml$/,
    read: async (text) => (await import("./data/read_yaml.ts")).readYaml(text),
  },
  toml: {
    endings: /^(?:toml|ini|cfg)$/,
    types: /[/-]toml$/,
    read: async (text) => (await import("./data/read_toml.ts")).readToml(text),
  },
  csv: {
    endings: /^(?:csv|tsv|psv|tab)$/,
    types: /[/-](?:csv|tsv|(?:tab|comma)-separated-values)$/,
    read: async (text) => (await import("./data/read_csv.ts")).readCsv(text),
  },
  /** Prose, which is searched for headings. */
  text: {
    endings: /^(?:rst|rest|adoc|asciidoc)$/,
    names: /\.rst\.txt$/,
    types: /[/-](?:rst|asciidoc|changelog|readme)$|\.rst$/,
    read: async (text) => (await import("./text/read_prose.ts")).readProse(text),
  },
  log: {
    endings: /^log$/,
    names: /\.log[.-]\d[\d-]*$/,
    types: /[/-]log$/,
    read: async (text) => (await import("./text/read_log.ts")).readLog(text),
  },
  code: {
    endings:
      /^(?:[cm]?[jt]sx?|py[iw]?|rb|go|rs|java|kts?|scala|swift|[ch](?:pp|xx)?|cc|hh|cs|mm?|php|p[lm]|lua|r|jl|dart|exs?|erl|hs|ml|clj|zig|(?:ba|z|fi)?sh|ps1|bat|sql|s?css|less|vue|svelte|astro|proto|graphql|tf|nix|mk|cmake|gradle|tex|diff|patch|conf|properties|lock)$/,
    names:
      /^(?:(?:gnu)?makefile|dockerfile|containerfile|gemfile|rakefile|justfile|cmakelists\.txt|requirements.*\.txt|robots\.txt)$/,
    types: /script$|^text\/(?:css$|x-)|[/-](?:sh|sql|graphql)$/,
    read: async (text) => (await import("./text/read_plain.ts")).readPlain(text, "code"),
  },
} satisfies Record<string, TextFormatEntry>;

export type TextFormat = keyof typeof TEXT_FORMATS;

const TEXT_ENTRIES = Object.entries(TEXT_FORMATS) as [TextFormat, TextFormatEntry][];
/** Documents whose name does not tell their format. */
const UNMARKED_DOCUMENT =
  /\.te?xt$|^(?:read_?me|change(?:s|log)|news|history|release[-_]?notes|install|faq|usage|todo|hacking|contributing|upgrad(?:e|ing)|licen[cs]e|copy(?:ing|right)|notice|authors|bugs|security)(?:[.-]|$)/;

/** A PDF starts with its signature, whatever its label says. */
export function isPdf(bytes: Uint8Array): boolean {
  return /^(?:\xef\xbb\xbf)?[\s\0]*%PDF-/.test(String.fromCharCode(...bytes.subarray(0, 1024)));
}

/** A zip archive that lists a Word document in its directory, which is at its end. */
function isDocx(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === "PK\x03\x04" &&
    /word[/\\]document\d*\.xml/.test(new TextDecoder().decode(bytes.subarray(-262_144)));
}

export function formatOfType(essence: string): TextFormat | undefined {
  return TEXT_ENTRIES.find(([, { types }]) => types?.test(essence))?.[0];
}

/** The text format that a file's name or a URL's path gives, in any letter case. */
export function formatOfName(path: string): TextFormat | undefined {
  const [file, ending] = fileNameOf(path);
  return (TEXT_ENTRIES.find(([, { names }]) => names?.test(file)) ??
    TEXT_ENTRIES.find(([, { endings }]) => endings.test(ending)))?.[0];
}

/** The format of a file that a folder's reader should open. Undefined for source code, images and unknown files. */
export function documentFormatOf(path: string): string | undefined {
  const [file, ending] = fileNameOf(path);
  const format = Object.keys(BINARY_FORMATS).find((name) => BINARY_FORMATS[name].endings.test(ending)) ??
    formatOfName(path);
  if (format) return format === "code" || ending === "svg" ? undefined : format;
  return UNMARKED_DOCUMENT.test(file) && !/^(?:png|jpe?g|gif|webp|ico|exe|zip)$/.test(ending) ? "text" : undefined;
}

/** The last step of a path and its ending, in lower case and without `.gz`. */
function fileNameOf(path: string): [string, string] {
  const file = /[^\\/]*$/.exec(path.slice(-300))![0].toLowerCase().replace(/\.gz$/, "");
  return [file, /\.(\w+)$/.exec(file)?.[1] ?? ""];
}
