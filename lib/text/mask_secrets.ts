const ASSIGNED = /((?:password|secret|token|api_?key)["']?\s?[:=]\s?["'])[^"'\s]{8,200}/gi;

/** The text with its secrets replaced. */
export function maskSecrets(text: string): string {
  return text.replace(ASSIGNED, "$1[masked]");
}
