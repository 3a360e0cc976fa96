const SCRIPTS: [string, RegExp][] = [
  ["Japanese", /[\p{sc=Hiragana}\p{sc=Katakana}]/gu],
  ["Korean", /\p{sc=Hangul}/gu],
  ["Chinese", /\p{sc=Han}/gu],
  ["a language in Cyrillic script", /\p{sc=Cyrillic}/gu],
  ["a language in Arabic script", /\p{sc=Arabic}/gu],
  ["Hebrew", /\p{sc=Hebrew}/gu],
  ["Greek", /\p{sc=Greek}{3}/gu],
  ["Thai", /\p{sc=Thai}/gu],
  ["Hindi", /\p{sc=Devanagari}/gu],
];

// Statistical detectors guess on a text as short as a question, and are misled by identifiers. Function words are not.
const FUNCTION_WORDS = Object.entries({
  English: "the of and to is are what how which when does with for that this can it be by from why should not",
  German: "der die das und ist sind wie welche welcher wird werden ich nicht mit für ein eine von zu den auf kann wenn",
  French: "le les des est sont et que quel quelle comment pour une dans du je pas avec qui sur ce au",
  Spanish: "el los las es que qué cómo cuál para una por del con se puedo y cuando",
  Portuguese: "os é são que como qual para uma não dos com em ao posso quando",
  Italian: "il gli è che come quale per una non della di con si posso sono cosa",
  Dutch: "het een van en hoe wat welke niet voor ik wordt zijn op dat",
  Polish: "jak jest nie się że jaki czy dla są oraz można",
  Turkish: "bir ve bu nasıl için ile nedir hangi değil olarak",
}).map(([language, words]) => [language, new Set(words.split(" "))] as const);

const SAMPLED_TEXTS = 60;

/** Advice to ask again, if a question is plainly in another language than the page's texts, and no guess bridges that. */
export function languageAdvice(question: string, guesses: string[], pageTexts: string[]): string | undefined {
  const step = Math.ceil(pageTexts.length / SAMPLED_TEXTS);
  const page = languageOf(pageTexts.filter((_, at) => at % step === 0).map((text) => text.slice(0, 200)).join(" "));
  const asked = languageOf(question);
  // Japanese keywords may be all kanji.
  if (!page || !asked || page === asked || (asked === "Chinese" && page === "Japanese")) return undefined;
  const lowered = guesses.map((guess) => guess.toLowerCase());
  if (lowered.length > 0 && pageTexts.some((text) => lowered.some((guess) => text.toLowerCase().includes(guess)))) {
    return;
  }
  return `the question is in ${asked} and the page in ${page}; local ranking does not translate, so ask again in the page's language, or give --expect words in it`;
}

/** Undefined where the text does not show it, as with a few keywords. */
export function languageOf(text: string): string | undefined {
  const script = /\P{ASCII}/u.test(text) &&
    SCRIPTS.find(([, letters]) => (text.match(letters)?.length ?? 0) > text.length / 25);
  if (script) return script[0];
  const words = text.toLowerCase().split(/[\s,.?!¿¡:;()"]+/);
  const [best, second] = FUNCTION_WORDS
    .map(([language, known]) => ({ language, hits: words.filter((word) => known.has(word)).length }))
    .sort((a, b) => b.hits - a.hits);
  const least = Math.max(best.language === "English" ? 1 : 2, words.length / 25);
  return best.hits >= least && best.hits > second.hits ? best.language : undefined;
}
