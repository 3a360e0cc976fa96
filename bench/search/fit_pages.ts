import { fileURLToPath } from "node:url";
import { Parser } from "htmlparser2";
import type { Features } from "../../lib/rank/linear_model.ts";
import { Ranker } from "../../lib/search/ranker.ts";
import { resolveSettings } from "../../lib/search/settings.ts";
import { crawl } from "../../lib/search/site/crawl.ts";
import { Visit } from "../../lib/search/site/visit.ts";
import { PAGE_WEIGHTS } from "../../lib/search/site/weights.ts";
import { type Example, fit, writeWeights } from "../support/fit.ts";
import { normalForm, type PageCase } from "../support/page_set.ts";
import { serveFolder } from "./serve_folder.ts";
import { siteOf } from "./sites.ts";

const WEIGHTS_FILE = fileURLToPath(new URL("../../lib/search/site/weights.ts", import.meta.url));

/** Refits the weights by which `--site` chooses pages, from the choices that it faces until it has read the answer. */
export async function fitPages(sites: Record<string, string>, cases: PageCase[]): Promise<void> {
  const examples: Example[] = [];
  for (const [name, own] of Map.groupBy(cases, siteOf)) {
    await using site = serveFolder(sites[name]);
    const texts = new Map<string, string>();
    for (const item of own) {
      for (const expect of [undefined, item.expect]) {
        const settings = await resolveSettings({ expect });
        const visit = new Visit(new URL(site.url), true, settings);
        const ranker = new Ranker({ question: item.question, expect: settings.expect }, "local", settings);
        const waves: Map<string, Features>[] = [];
        await crawl(visit, ranker, (unread) => waves.push(unread)).finally(() => visit.close());
        for (const url of waves.flatMap((wave) => [...wave.keys()])) {
          if (!texts.has(url)) texts.set(url, await textAt(url));
        }
        const answers = item.answers.map(normalForm);
        const gold = new Set(
          [...texts].filter(([, text]) => answers.every((one) => text.includes(one))).map(([url]) => url),
        );
        const counts = waves.map((wave) => [...gold].filter((url) => wave.has(url)).length);
        const untilRead = waves.filter((_, at) =>
          counts[at] > 0 && counts[at] === Math.max(...counts.slice(0, at + 1))
        );
        examples.push(...untilRead.map((wave) => ({
          rows: [...wave.values()],
          isGold: [...wave.keys()].map((url) => gold.has(url)),
          mix: Number(expect !== undefined),
          importance: 1 / untilRead.length,
        })));
      }
    }
  }
  const weights = fit(examples, Object.keys(PAGE_WEIGHTS), { signed: ["history"], shrink: 0.03, tie: 0.3 });
  writeWeights(WEIGHTS_FILE, { PAGE_WEIGHTS: weights });
  console.log(weights);
}

async function textAt(url: string): Promise<string> {
  let text = "";
  new Parser({ ontext: (part) => text += part }).end(await (await fetch(url)).text());
  return normalForm(text);
}
