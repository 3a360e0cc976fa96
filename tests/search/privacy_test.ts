import assert from "node:assert/strict";
import { Judge } from "../../lib/judge/judge.ts";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { serve } from "../support/serve.ts";
import { article, page, searchAmong } from "./support.ts";

Deno.test("neither the snippet nor the text of a private page goes to a Jev that may not see it", async () => {
  await using site = serve({ "/": article("Payroll", ["The payroll runs on Fridays."]) });
  await using jev = startJevStandIn({ answer: () => 0 });
  const pages = [{ url: site.url, title: "Payroll", text: "Payroll dates." }, page("a")];
  // The stand-in is on loopback, where private text may go. A remote Jev differs in just this.
  const { takes } = Judge.prototype;
  Judge.prototype.takes = (text) => !text?.isPrivate;
  const { results } = await searchAmong(pages, "pay day", { jev, scrape: true, filterChunks: true })
    .finally(() => Judge.prototype.takes = takes);

  assert.ok(jev.requests.length > 0 && jev.requests.every(({ text }) => !/payroll/i.test(text)));
  assert.deepEqual(results.map(({ title, score }) => [title, score]), [["Payroll", undefined]]);
  assert.match(results[0].page.content, /Fridays/);
  assert.match(results[0].page.notes.at(-1), /ranked locally/);
});
