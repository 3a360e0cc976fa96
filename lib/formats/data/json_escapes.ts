/**
 * A slice of JSON with its string escapes resolved, as rankers and searches should see it: `one\ntwo` holds the word
 * "two", not "ntwo".
 */
export function withoutJsonEscapes(text: string): string {
  return text.includes("\\")
    ? text.replace(/\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g, (escape) => JSON.parse(`"${escape}"`))
    : text;
}
