import assert from "node:assert/strict";
import { indexTerms } from "../../lib/rank/postings.ts";
import { rankTexts } from "../../lib/rank/rank.ts";
import { termsOf, wordsOf } from "../../lib/text/terms.ts";

const LICENCE = Deno.readTextFileSync(new URL("../../LICENSE", import.meta.url)).split(/[,.]\s/);
const textsOf = (...texts) =>
  [...texts, ...LICENCE].map((text) => typeof text === "string" ? { text, headings: [] } : text);

Deno.test("guesses find other wording, and wrong ones leave what the question finds first", async () => {
  const texts = textsOf(
    "Sockets with no traffic are dropped after the keep-alive timeout.",
    "Logs rotate daily at midnight.",
  );
  for (const judge of ["local", "words"]) {
    const ask = (question, ...expect) => rankTexts(question, texts, { judge, expect, cache: false });
    assert.equal((await ask("When is an unused link shut?", "idle", "keep alive", "timeout")).order[0], 0);
    for (const question of ["How often do logs rotate?", "May I sell it?", "Who is to blame for harm?"]) {
      const [alone, misled] = [await ask(question), await ask(question, "sockets", "traffic", "copyright notice")];
      assert.equal(alone.judge, judge);
      assert.ok(misled.leading.includes(alone.order[0]), `${judge}: ${question}`);
    }
  }
});

Deno.test("guesses are found inside compounds, in scripts without spaces, and as marks", async () => {
  const texts = textsOf(
    "Der Festplattenspeicherplatz wird durch eine Quote begrenzt.",
    "このファイルシステムの最大ファイルサイズは四ギガバイトです。設計上の制限によるもので、変更はできません。",
    "Write a ?? b to fall back on the second value.",
  );
  for (const [at, guess] of ["Speicher", "最大", "??"].entries()) {
    const { order, matched } = await rankTexts("How much room remains?", texts, { expect: [guess], cache: false });
    assert.deepEqual([order[0], matched], [at, true]);
  }
});

Deno.test("hidden text ranks last, however well it matches", async () => {
  const texts = textsOf({ text: "The retry limit: how to raise the retry limit.", headings: [], hidden: true });
  for (const judge of ["local", "words"]) {
    const { order } = await rankTexts("How do I raise the retry limit?", texts, {
      judge,
      expect: ["retry"],
      cache: false,
    });
    assert.equal(order.at(-1), 0);
  }
});

Deno.test("repeated lines do not crowd out a different one", async () => {
  const repeats = Array.from({ length: 2000 }, (_, at) => `12:${at} cache lookup was slow for /items/${at}`);
  const texts = textsOf("12:30 the cache was emptied by an operator who restarted the machine", ...repeats);
  for (const judge of ["local", "words"]) {
    const { order } = await rankTexts("Why is the cache slow?", texts, { judge, cache: false });
    assert.ok(order.indexOf(0) < 8, `${judge}: ${order.indexOf(0)}`);
  }
});

Deno.test("no texts, and a question of stop words, are ranked without fault", async () => {
  assert.deepEqual((await rankTexts("What is it?", [], { expect: ["a"], cache: false })).order, []);
  const { scores, matched } = await rankTexts("What is it?", textsOf(), { cache: false });
  assert.ok(!matched && scores.every(Number.isFinite));
});

Deno.test("the index finds a term in every word that has it", () => {
  const words = [
    ...new Set(LICENCE.flatMap(wordsOf)),
    "possibility",
    "days",
    "hoping",
    "lru_cache",
    "parseHTTPUrl",
    "ﬁles",
    "Größe",
  ];
  for (const word of words) {
    for (const term of termsOf(word)) {
      assert.ok(
        indexTerms([term], [{ text: word, headings: [] }]).postings.get(term).inText.has(0),
        `${term} in ${word}`,
      );
    }
  }
});
