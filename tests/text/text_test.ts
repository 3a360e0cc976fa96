import assert from "node:assert/strict";
import { get_encoding } from "@dqbd/tiktoken";
import { Tokenizer } from "@huggingface/tokenizers";
import { modelFile } from "../../lib/io/model.ts";
import { vocabularyOf } from "../../lib/rank/vocabulary.ts";
import { wordPieces } from "../../lib/rank/word_pieces.ts";
import { cutText } from "../../lib/text/cuts.ts";
import { termsOf } from "../../lib/text/terms.ts";
import { loadTokenCounter } from "../../lib/text/tokens.ts";
import { seeded } from "../support/random.ts";

const BITS = [
  "the",
  " Quick",
  "'LL",
  "don't",
  "12345",
  " ",
  "   ",
  "\n",
  "\r\n",
  "\t",
  "。",
  "待ち時間",
  "안녕",
  "é",
  "😀",
  "==",
  "_",
  "\u00a0",
  "\u0085",
  "\ufeff",
  ". ",
  "<|endoftext|>",
  "Größe",
  "[a b](http://x/y)",
];
const textOf = (random) =>
  random.some(300, () => random.below(9) ? random.pick(BITS) : String.fromCodePoint(32 + random.below(0x4ff))).join("");

Deno.test("token counts are tiktoken's", async () => {
  const [count, reference] = [await loadTokenCounter(), get_encoding("cl100k_base")];
  const texts = [Deno.readTextFileSync(new URL("../../LICENSE", import.meta.url)), "! Conveyor"];
  for (let seed = 0; seed < 500; seed++) texts.push(textOf(seeded(seed)));
  for (const text of texts) assert.equal(count(text), reference.encode_ordinary(text).length, JSON.stringify(text));
  reference.free();
});

Deno.test("cuts lose only white space, and split no character or link", () => {
  for (let seed = 0; seed < 500; seed++) {
    const random = seeded(seed);
    const [text, size, byLines] = [textOf(random), 40 + random.below(200), seed % 2 === 0];
    const parts = cutText(text, size, byLines).map(({ start, end }) => text.slice(start, end));
    assert.equal(parts.join("").replace(/\s/g, ""), text.replace(/\s/g, ""));
    assert(parts.every((part) => part.isWellFormed() && part.length <= size + 20), `seed ${seed}`);
    if (!byLines) assert.equal(parts.join("\0").split(BITS.at(-1)).length, text.split(BITS.at(-1)).length);
  }
});

Deno.test("terms are stems, identifier parts and bigrams", () => {
  assert.deepEqual(termsOf("The retries of parseHTTPHeader"), ["retri", "parsehttphead", "pars", "http", "header"]);
  assert.deepEqual(termsOf("待ち時間"), ["待ち", "ち時", "時間"]);
});

Deno.test("word pieces are those of the model's own tokenizer", async () => {
  const settings = JSON.parse(new TextDecoder().decode(await modelFile("tokenizer.json")));
  const reference = new Tokenizer(settings, {});
  const texts = [
    "What's lru_cache(maxsize=None)? constructor",
    "Größe, naïve café — “unaffable” 待ち時間 안녕 😀 $5+x",
    "x".repeat(101),
  ];
  const idOf = vocabularyOf(new TextDecoder().decode(await modelFile("tokenizer.json")));
  assert.deepEqual(Object.keys(settings.model.vocab).map(idOf), Object.values(settings.model.vocab));
  for (const text of [...texts, Deno.readTextFileSync(new URL("../../LICENSE", import.meta.url))]) {
    assert.deepEqual(wordPieces(idOf, text), reference.encode(text, { add_special_tokens: false }).ids);
  }
});
