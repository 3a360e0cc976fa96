/** A refresh that waits longer reloads or logs out; it does not redirect. */
const LONGEST_WAIT_SECONDS = 10;

/** The address, as written, that a `Refresh` header or its meta tag redirects to. */
export function refreshAddress(content: string): string | undefined {
  const [, wait, target] = /^\s*([\d.]+)[\s;,]+(?:url\s*=\s*)?(.*)/is.exec(content) ?? [];
  return Number(wait) <= LONGEST_WAIT_SECONDS ? target.trim().replace(/^(['"])(.*?)\1?$/s, "$2") : undefined;
}
