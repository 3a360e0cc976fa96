const SOURCE_NAME =
  /\.(?:py[iw]?|[cm]?[jt]sx?|mdx?|go|rs|java|[ch](?:c|h|pp|xx)?|cs|rb|php|(?:ba)?sh|kts?|scala|exs?|lua)$/i;

/** Whether a file's extension is that of a common programming language, and so of no binary format. */
export function isSourceName(path: string): boolean {
  return SOURCE_NAME.test(path);
}
