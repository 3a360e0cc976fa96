/** What Jev bills for a request besides its text. */
export const REQUEST_OVERHEAD_TOKENS = 275;

/** Jev has no public tokenizer. Users measured about 3.7 characters a token, and one for each Han character. */
export function estimateJevTokens(text: string): number {
  let wide = 0;
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) > 0x7f) wide++;
  return Math.ceil((text.length - wide) / 3.7) + wide;
}
