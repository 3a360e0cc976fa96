import assert from "node:assert/strict";
import { Judges } from "../../lib/search/judges.ts";
import { filterChunks } from "../../lib/search/scrape/filter_chunks.ts";
import { searchProviders } from "../../lib/search/search_providers.ts";
import { resolveSettings } from "../../lib/search/settings.ts";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { serve } from "../support/serve.ts";
import { article, isolated, page, serveProviders } from "./support.ts";

Deno.test("neither the snippet nor the text of a private page goes to a Jev that may not see it", async () => {
  await using site = serve({ "/": article("Payroll", ["The payroll runs on Fridays."]) });
  await using server = serveProviders({
    searxng: [{ url: site.url, title: "Payroll", text: "Payroll dates." }, page("a")],
  });
  await using jev = startJevStandIn({ answer: () => 0 });
  const provider = { provider: "searxng", providerUrls: { searxng: `${server.url}/searxng` } };
  const options = { ...isolated(jev), ...provider, scrape: true, filterChunks: true, allowPrivate: true, minScore: 10 };
  const settings = await resolveSettings(options);
  // The stand-in is on loopback, where private text may go. A remote Jev differs in just this.
  const judges = Object.assign(await Judges.open("pay day", settings), { jevTakesPrivate: false });
  const { results, sources } = await searchProviders("pay day", judges, settings);
  await filterChunks("pay day", sources, false, judges, settings);
  await judges.close();

  assert.ok(jev.requests.length > 0 && jev.requests.every(({ text }) => !/payroll/i.test(text)));
  assert.deepEqual([results[0].title, results[0].kept], ["Payroll", true]);
  assert.match(results[0].error, /private text stays here/);
  assert.match(sources[0].page.notes.at(-1), /ranked locally/);
});
