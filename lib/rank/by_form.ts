import type { FeatureColumns } from "./linear_model.ts";
import type { Rankable } from "./signals.ts";

/**
 * Each is 0 or 1, but for `links`.
 * - `scrap`: so short, like "For example:", that it matches through its headings and says nothing.
 * - `asks`: it is itself a question, as in a list of related ones.
 * - `wantedCode`, `wantedNumber`: it has the form of answer that the question asks for.
 */
export type FormFeatures = FeatureColumns<
  "peripheral" | "scrap" | "asks" | "links" | "code" | "wantedCode" | "wantedNumber"
>;

const SCRAP_CHARACTERS = 30;
const WANTS_CODE = /\b(example|sample|snippet|command|syntax)/i;
const WANTS_NUMBER =
  /\bhow (much|many|long|often|big|large|far|soon|old|fast)\b|^when\b|\b(what year|price|cost|version)/i;

/** Features from what kind of text each is, whatever its words. */
export function formFeatures(question: string, texts: Rankable[]): FormFeatures {
  const column = (valueOf: (item: Rankable) => boolean | number | undefined): Float64Array => {
    const values = new Float64Array(texts.length);
    for (let at = 0; at < texts.length; at++) values[at] = Number(valueOf(texts[at]) ?? 0);
    return values;
  };
  const [wantsCode, wantsNumber] = [WANTS_CODE.test(question), WANTS_NUMBER.test(question)];
  return {
    peripheral: column(({ peripheral }) => peripheral),
    scrap: column(({ text }) => text.length < SCRAP_CHARACTERS),
    asks: column(({ text, code }) => !code && /[?？]\W*$/.test(text.slice(-4))),
    links: column(({ linkShare }) => linkShare),
    code: column(({ code }) => code),
    wantedCode: column(({ code }) => wantsCode && code),
    wantedNumber: column(({ text }) => wantsNumber && /\d/.test(text)),
  };
}
