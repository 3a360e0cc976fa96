import assert from "node:assert/strict";
import { searchJson } from "../../lib/search/search_json.ts";
import { renderSearch } from "../../lib/search/search_web.ts";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { page, searchAmong } from "./support.ts";

/** Each page's text is the share of the top level that the stand-in gives it. */
const GRADED = [page("a", "0.4"), page("b", "0.87"), page("c", "0.6"), page("d", "0.2")];
const grading = (options) => startJevStandIn({ answer: ({ item }) => Number(item.snippet), ...options });
const summary = (outcome) =>
  searchJson(outcome).map(({ title, score, kept, backfilled }) => [title, score, kept, backfilled]);

Deno.test("Jev's scores order the results, and the cut is inclusive", async () => {
  await using jev = grading();
  const outcome = await searchAmong(GRADED, "q", { jev, goal: "the real need" });
  assert.deepEqual(summary(outcome), [["Page b", 8.7, true, undefined], ["Page c", 6, true, undefined]]);
  assert.ok(
    renderSearch(outcome).startsWith(
      "[1] Page b — b.example\n    https://b.example/\n    Score: 8.7/10\n    Engines: exa\n    0.87\n\n[2]",
    ),
  );
  assert.match(renderSearch(outcome), /\n# judge: jev\n$/);
  assert.match(jev.requests[0].body.state.query, /^q\n.*the real need$/);
});

Deno.test("backfill stops at level 1, and verbose shows what was dropped", async () => {
  await using jev = grading();
  const outcome = await searchAmong(GRADED, "q", { jev, minResults: 4, verbose: true });
  assert.deepEqual(summary(outcome).slice(2), [["Page a", 4, true, true], ["Page d", 2, false, undefined]]);
  assert.match(renderSearch(outcome), /4\.0\/10 \(backfilled\)\n {4}Confidence: [^]*2\.0\/10 \(dropped\)/);
});

Deno.test("a rubric sets the levels and the cut, and a noul gives a probability", async () => {
  await using jev = grading();
  assert.equal((await searchAmong(GRADED, "q", { jev, rubric: ["no", "yes"] })).results.length, 4);
  assert.deepEqual(Object.values(jev.requests[0].body.questions)[0].criteria, ["no", "yes"]);
  const outcome = await searchAmong(GRADED, "q", { jev, noul: "Is it official?" });
  assert.deepEqual(searchJson(outcome).map(({ yes, probability }) => [yes, probability]), [[true, 0.87], [true, 0.6]]);
  assert.match(renderSearch(outcome), /P\(yes\): 0\.87/);
});

Deno.test("a result that Jev would not judge is kept and marked", async () => {
  await using jev = grading({ fault: ({ text }) => text.includes("Page d") ? "firewall" : undefined });
  const last = (await searchAmong(GRADED, "q", { jev })).results.at(-1);
  assert.deepEqual([last.title, last.kept, last.score], ["Page d", true, undefined]);
  assert.match(last.error, /refused/);
});

Deno.test("when Jev fails, the local rank decides and is never shown as a score", async () => {
  for (const fault of ["wrongKey", "noCredits", "html", "outOfRange"]) {
    await using jev = grading({ fault: () => fault });
    const pages = [page("a", "About hedges."), page("b", "The lighthouse keeper.")];
    const outcome = await searchAmong(pages, "lighthouse", { jev, noul: "Is it official?" });
    assert.deepEqual(searchJson(outcome).map(({ title, rank, score }) => [title, rank, score]), [
      ["Page b", 1, undefined],
      ["Page a", 2, undefined],
    ]);
    assert.match(
      renderSearch(outcome),
      /! Only Jev can apply --noul.*\n# tip: .*\n# judge: \w+ \(Jev failed: .*not verified\)\n$/,
    );
    assert.doesNotMatch(renderSearch(outcome), /Score|P\(yes\)/);
  }
  await using jev = grading({ fault: () => "wrongKey" });
  await assert.rejects(searchAmong(GRADED, "q", { jev, judge: "jev" }), { name: "JevError" });
});

Deno.test("near duplicates fold if Jev confirms them, and without Jev only if nearly the same", async () => {
  const shared = "The checkpoint process writes every dirty buffer to disk, so that recovery can start from a known " +
    "point in the log and older segments may be recycled safely";
  const pages = [
    page("a", `${shared}.`),
    page("b", `${shared}, as we found on two of our own busy servers last year.`),
    page("c", `${shared} now.`),
  ];
  const urls = async (options) =>
    (await searchAmong(pages, "q", options)).results.map(({ title, duplicates }) => [title, duplicates.length]).sort();
  assert.deepEqual(await urls({ filter: false }), [["Page a", 1], ["Page b", 0]]);
  assert.equal((await urls({ dedupe: false })).length, 3);
  await using jev = startJevStandIn({ answer: ({ item }) => item.title === "Page b" || item.first ? 1 : 0.7 });
  assert.deepEqual(await urls({ jev }), [["Page b", 2]]);
  jev.options.answer = ({ item }) => item.first ? 0.1 : 1;
  assert.equal((await urls({ jev })).length, 3);
});

Deno.test("a secret that the snippet's end cuts through is masked", async () => {
  await using jev = startJevStandIn();
  const pages = [555, 560, 565, 570].map((at) => page(`p${at}`, `${"x".repeat(at)} ghp_${"Zq7".repeat(12)} more`));
  await searchAmong([...pages, page("late", `${"x".repeat(585)} ghp_${"Zq7".repeat(12)}`)], "q", {
    jev,
    dedupe: false,
  });
  assert.equal(jev.requests.length, 1);
  assert.doesNotMatch(jev.requests[0].text, /Zq7/);
});
