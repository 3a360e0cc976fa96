// Measures `jevfetch search` with no key, on a folder of saved pages and questions. See docs/benchmarks.md.
import { fileURLToPath } from "node:url";
import { describeFlags, type FlagTable, parseFlags } from "../lib/cli/flags.ts";
import { reportScraping } from "./search/scraping.ts";
import { DEBIAN_SITES, reportSites, siteOf } from "./search/sites.ts";
import { reportSpeed } from "./search/speed.ts";
import { serveWeb } from "./search/web.ts";
import { EXECUTABLE, scratchFolder } from "./support/measure.ts";
import { answerableCases } from "./support/page_set.ts";

const FLAGS = {
  only: {
    type: "text",
    choices: ["quality", "site", "speed", "fit"],
    help: "run one part; fit rewrites the weights of --site",
  },
  sample: { type: "count", min: 1, help: "questions in each part, evenly spread (all; for speed, one a page)" },
  executable: { type: "text", value: "PATH", help: "the build to measure (dist/jevfetch if it exists)" },
  source: { type: "switch", help: "run main.ts in place of a build" },
  judge: { type: "text", choices: ["local", "words"], help: "the judge whose quality is measured (local)" },
  site: { type: "texts", value: "PREFIX=DIR", help: "a site for the pages named PREFIX-*, in place of Debian's three" },
  cache: { type: "text", value: "DIR", help: "the cache of the quality and site parts (a new one)" },
} as const satisfies FlagTable;

const { flags, words: [folder] } = parseFlags(FLAGS, Deno.args);
if (!folder) {
  console.error(`usage: deno task bench:search <data folder> [flags]\n${describeFlags(FLAGS)}`);
  Deno.exit(2);
}

const built = flags.executable ?? await Deno.stat(EXECUTABLE).then(() => EXECUTABLE, () => undefined);
const main = fileURLToPath(new URL("../main.ts", import.meta.url));
const command = built && !flags.source ? [built] : [Deno.execPath(), "run", "-A", "--quiet", main];
// The source needs its packages and the model, which an empty home folder lacks.
const downloads = Deno.env.get("XDG_CACHE_HOME") ?? `${Deno.env.get("HOME")}/.cache`;
const env: Record<string, string> = command.length === 1 ? {} : {
  DENO_DIR: Deno.env.get("DENO_DIR") ?? `${downloads}/deno`,
  JEVFETCH_MODEL_DIR: Deno.env.get("JEVFETCH_MODEL_DIR") ?? `${downloads}/jevfetch/model`,
};
const home = scratchFolder();
const shared = { ...env, HOME: home, JEVFETCH_CACHE_DIR: flags.cache ?? home, JEVFETCH_JUDGE: flags.judge ?? "local" };
const sampled = <T>(items: T[]): T[] => {
  const size = Math.min(flags.sample ?? Infinity, items.length);
  return Array.from({ length: size }, (_, at) => items[Math.floor(at * items.length / size)]);
};

console.log(`Measuring ${command.at(-1)}\n`);
const cases = answerableCases(folder);
const wants = (part: typeof flags.only): boolean => !flags.only || flags.only === part;
const sites = flags.site ? Object.fromEntries(flags.site.map((pair) => pair.split(/=(.*)/s))) : DEBIAN_SITES;
const onSites = sampled(cases.filter((item) => siteOf(item) in sites));
if (flags.only === "fit") await (await import("./search/fit_pages.ts")).fitPages(sites, onSites);
if (wants("site")) await reportSites({ command, env: shared }, sites, onSites);
if (wants("quality") || wants("speed")) {
  await using web = await serveWeb(folder, cases);
  if (wants("quality")) await reportScraping({ command, env: shared }, web, sampled(cases));
  const onePerPage = [...Map.groupBy(cases, ({ page }) => page).values()].map(([first]) => first);
  if (wants("speed")) await reportSpeed({ command, env }, web, sampled(onePerPage));
}
