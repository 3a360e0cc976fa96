import type { Span } from "./mask_known.ts";
import { namedSecrets } from "./mask_named.ts";
import { placedSecrets } from "./mask_placed.ts";

const MASK = "[masked]";
const LONG_WORD = /[\w+/-]{20,}/g;
const AWS_KEY_ID = /^A[KS]IA[A-Z0-9]{16}$/;

/** Gives a text, or a stretch of it, with keys, tokens and passwords replaced by `[masked]`. Lines keep their numbers. */
export type Masker = (text: string, start?: number, end?: number) => string;

/** A masker for any part of `whole`. The rule set is slow to load, so it is loaded only if `whole` needs it. */
export async function maskerFor(whole: string): Promise<Masker> {
  const rules = whole.match(LONG_WORD)?.some(mayBeToken) ? await import("./mask_known.ts") : undefined;
  return (text, start = 0, end = text.length) => mask(text, start, end, rules?.knownSecrets);
}

/** Each token that the rule set knows has a stretch like this. */
function mayBeToken(word: string): boolean {
  return word.match(/[a-z\d]{12,}/gi)?.some((run) => /\d/.test(run)) ?? false;
}

function mask(text: string, from: number, to: number, knownSecrets?: (text: string) => Span[]): string {
  const longWords = [...text.matchAll(LONG_WORD)];
  const spans = [
    knownSecrets && longWords.some(([word]) => mayBeToken(word)) ? knownSecrets(text) : [],
    longWords.filter(([word]) => looksRandom(word)).map(({ 0: word, index }): Span => [index, index + word.length]),
    placedSecrets(text),
    namedSecrets(text),
  ].flat().sort(([a], [b]) => a - b);

  let masked = "";
  let done = from;
  for (const span of spans) {
    const [start, end] = [Math.max(span[0], from), Math.min(span[1], to)];
    if (end <= done || start >= to) continue;
    if (start >= done) masked += text.slice(done, start) + MASK;
    masked += text.slice(Math.max(start, done), end).replace(/[^\n]+/g, "");
    done = end;
  }
  return masked + text.slice(done, to);
}

/** Generated keys change between capitals, small letters and digits far more often than names and paths do. */
function looksRandom(word: string): boolean {
  if (AWS_KEY_ID.test(word)) return true;
  if (word.length < 24 || !/[a-z]/.test(word) || !/[A-Z]/.test(word)) return false;
  const runs = word.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g)!;
  const inWords = runs.reduce((sum, run) => sum + (/^[A-Z]?[a-z]{3,}$|^[A-Z]{4,}$/.test(run) ? run.length : 0), 0);
  return runs.length > word.length / 3.2 && inWords < word.length * 0.6;
}
