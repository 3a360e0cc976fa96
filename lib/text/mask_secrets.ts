import type { Span } from "./mask_known.ts";
import { namedSecrets } from "./mask_named.ts";

const MASK = "[masked]";
const LONG_WORD = /[\w+/-]{20,}/g;
const URL_PASSWORD = /:\/\/[^\s:/@]{0,100}:([^\s/]{1,200})@/dg;
/** A password that follows a user's name: curl's `-u`, and the `auth` pair of Python's HTTP clients. */
const CURL_PASSWORD = /\bcurl\b[^\n]{0,300}? (?:-u|--user)[ =]?["']?[^\s:]{1,100}:([^\s"'$<][^\s"']{0,200})/dg;
const AUTH_PAIR = /auth ?=? ?\(["'][^"'\n]{1,100}["'], ?["']([^"'\n]{1,200})["']\)/dgi;
/** A passage may hold only the start of a key. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?=[^-]{0,200}[\w+/]{40}|\s+Proc-Type)([^]*?)(?=-----END|$)/dg;
const AWS_KEY_ID = /^A[KS]IA[A-Z0-9]{16}$/;

/**
 * A function that replaces the keys, tokens and passwords in any part of `whole` by `[masked]`; lines keep their
 * numbers. The rule set takes longer to load than a page takes to scan, so it is loaded only if `whole` needs it.
 */
export async function maskerFor(whole: string): Promise<(text: string) => string> {
  const rules = whole.match(LONG_WORD)?.some(mayBeToken) ? await import("./mask_known.ts") : undefined;
  return (text) => mask(text, rules?.knownSecrets);
}

/** Each token that the rule set knows has a stretch like this. */
function mayBeToken(word: string): boolean {
  return word.match(/[a-z\d]{12,}/gi)?.some((run) => /\d/.test(run)) ?? false;
}

function mask(text: string, knownSecrets?: (text: string) => Span[]): string {
  const longWords = [...text.matchAll(LONG_WORD)];
  const spans = [
    knownSecrets && longWords.some(([word]) => mayBeToken(word)) ? knownSecrets(text) : [],
    longWords.filter(([word]) => looksRandom(word)).map(({ 0: word, index }): Span => [index, index + word.length]),
    [URL_PASSWORD, CURL_PASSWORD, AUTH_PAIR, PRIVATE_KEY].flatMap((form) => [...text.matchAll(form)])
      .map(({ indices }) => indices![1]!),
    namedSecrets(text),
  ].flat().sort(([a], [b]) => a - b);

  let masked = "";
  let done = 0;
  for (const [start, end] of spans) {
    if (end <= done) continue;
    if (start >= done) masked += text.slice(done, start) + MASK;
    masked += text.slice(Math.max(start, done), end).replace(/[^\n]+/g, "");
    done = end;
  }
  return masked + text.slice(done);
}

/** Generated keys change between capitals, small letters and digits far more often than names and paths do. */
function looksRandom(word: string): boolean {
  if (AWS_KEY_ID.test(word)) return true;
  if (word.length < 24 || !/[a-z]/.test(word) || !/[A-Z]/.test(word)) return false;
  const runs = word.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g)!;
  const inWords = runs.reduce((sum, run) => sum + (/^[A-Z]?[a-z]{3,}$|^[A-Z]{4,}$/.test(run) ? run.length : 0), 0);
  return runs.length > word.length / 3.2 && inWords < word.length * 0.6;
}
