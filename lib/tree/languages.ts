export type ParserName = keyof typeof EXTENSIONS;

const EXTENSIONS = {
  python: "py pyi pyw",
  typescript: "ts tsx mts cts js jsx mjs cjs",
  markdown: "md markdown mdx",
  go: "go",
  rust: "rs",
  java: "java",
  cpp: "c h cc cpp cxx c++ hh hpp hxx h++ ipp inl tpp cu cuh",
  "c-sharp": "cs",
  ruby: "rb rake gemspec ru",
  php: "php phtml",
  bash: "sh bash",
};

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([name, list]) => list.split(" ").map((one) => [one, name as ParserName])),
);
const BY_INTERPRETER: Record<string, ParserName> = {
  python: "python",
  node: "typescript",
  deno: "typescript",
  ruby: "ruby",
  php: "php",
  bash: "bash",
  sh: "bash",
};

/** The parser for a file, by its extension or else its `#!` line. */
export function parserFor(path: string, text = ""): ParserName | undefined {
  const interpreter = /^#!.*?\b(python|node|deno|ruby|php|bash|sh)[\d.]*\b/.exec(text.slice(0, 100))?.[1];
  return BY_EXTENSION.get(/\.([^./]+)$/.exec(path)?.[1].toLowerCase() ?? "") ?? BY_INTERPRETER[interpreter ?? ""];
}
