import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { measure, scratchFolder } from "../support/measure.ts";
import { printTable } from "../support/statistics.ts";
import { foundAndTokens } from "./quality.ts";

/** A question about a name that stands once in a file. It is answered when the output holds the name. */
interface NameCase {
  file: string;
  text: string;
  name: string;
  question: string;
}

const CASES_A_KIND = 30;
/** A shorter file is printed whole. */
const LEAST_CHARACTERS = 20_000;

/** Prints how often an identifier that stands once is printed: in real changelogs, and in a made-up table and log. */
export async function reportNames(executable: string, changelogs: string): Promise<void> {
  const [folder, env] = [scratchFolder(), { HOME: scratchFolder() }];
  const kinds = {
    "a CVE in a Debian changelog": changelogCases(
      changelogs,
      /CVE-\d{4}-\d+/g,
      (name) => `Which change fixed ${name}?`,
    ),
    "a bug number in a Debian changelog": changelogCases(
      changelogs,
      /(?<=#)\d{6,7}\b/g,
      (name) => `What closed bug ${name}?`,
    ),
    "an order number in a CSV": orderCases(),
    "a request id in a log": requestCases(),
  };
  const rows = [];
  for (const [kind, cases] of Object.entries(kinds)) {
    const cells = [];
    for (const judge of ["local", "words"]) {
      const runs = [];
      for (const { file, text, name, question } of cases) {
        Deno.writeTextFileSync(`${folder}/${file}`, text);
        const { stdout } = await measure([executable, file, question, "--json", "--judge", judge], env, folder);
        const result = JSON.parse(stdout);
        runs.push({ found: result.text.includes(name), tokens: result.out_tokens });
      }
      cells.push(...foundAndTokens(runs));
    }
    rows.push([kind, ...cells]);
  }
  printTable(["an identifier that stands once", "local", "tokens", "words", "tokens"], rows);
}

/** One case from each of the first changelogs that have such a name, in an order that favours no package. */
function changelogCases(folder: string, pattern: RegExp, ask: (name: string) => string): NameCase[] {
  const paths = [...Deno.readDirSync(folder)].map(({ name }) => name).sort((a, b) => hash(a).localeCompare(hash(b)))
    .map((name) => `${folder}/${name}/changelog.Debian.gz`).filter((path) => existsSync(path));
  const cases: NameCase[] = [];
  for (const path of paths) {
    const text = gunzipSync(Deno.readFileSync(path)).toString();
    if (text.length < LEAST_CHARACTERS || cases.some((other) => other.text === text)) continue;
    const once = [...Map.groupBy(text.match(pattern) ?? [], String).values()].filter(({ length }) => length === 1)
      .flat();
    if (once.length === 0) continue;
    const name = pick(once, text);
    if (cases.push({ file: "changelog", text, name, question: ask(name) }) === CASES_A_KIND) break;
  }
  return cases;
}

function orderCases(): NameCase[] {
  const names = Array.from({ length: 3000 }, (_, row) => row % 2 ? `ORD-${70_000 + row * 7}` : `${70_000 + row * 7}`);
  const rows = names.map((name) => {
    const status = pick(["shipped", "pending", "refunded", "cancelled"], name);
    return `${name},${pick(["Acme", "Globex", "Initech", "Umbrella", "Hooli"], name)},${status},${
      numberFor(name) % 900
    }.50`;
  });
  const text = ["order,customer,status,total", ...rows, ""].join("\n");
  return sampled(names).map((name) => ({
    file: "orders.csv",
    text,
    name,
    question: `What is the status of order ${name}?`,
  }));
}

function requestCases(): NameCase[] {
  const names = Array.from({ length: 3000 }, (_, line) => {
    const digits = hash(`request ${line}`);
    return line % 2 ? digits.slice(0, 8) : digits.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
  });
  const lines = names.map((name, line) => {
    const outcome = pick(
      ["served", "served from the cache", "redirected", "failed: what the upstream sent is bad"],
      name,
    );
    return `${new Date(1.7e12 + line * 1370).toISOString()} request=${name} GET /items/${
      numberFor(name) % 500
    } ${outcome}\n`;
  });
  const text = lines.join("");
  return sampled(names).map((name) => ({
    file: "server.log",
    text,
    name,
    question: `What happened to request ${name}?`,
  }));
}

function sampled(names: string[]): string[] {
  return Array.from({ length: CASES_A_KIND }, (_, at) => pick(names, `case ${at}`));
}

// Choices go by hash, so that every run has the same cases.
function pick<Item>(items: Item[], seed: string): Item {
  return items[numberFor(seed) % items.length];
}

function numberFor(seed: string): number {
  return parseInt(hash(seed).slice(0, 8), 16);
}

function hash(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
