import assert from "node:assert/strict";
import { askProvider, fitQuery } from "../../lib/search/ask_provider.ts";
import { PROVIDERS } from "../../lib/search/providers/all.ts";
import { seeded } from "../support/random.ts";
import { FORMS } from "./provider_replies.ts";
import { page, serveProviders, stall } from "./support.ts";

const QUERY = `a&b=c "naïve" 100% #1 + 한국어`;
const PAGES = [
  { url: "https://a.example/x?y=1&z=2", title: "Fish & <chips>", text: "First text, with ünïcode & <marks>." },
  page("b"),
];

/** Asks one form, whose server gives `answer`. */
async function ask(label, answer, { query = QUERY, ...asking } = {}) {
  await using server = serveProviders({ [label]: answer });
  const [name, hasKey] = label.split("+");
  const form = PROVIDERS[name][hasKey ? "keyed" : "keyless"];
  const channel = { name, form, base: `${server.url}/${name}`, key: hasKey && "secret-key" };
  const hits = await askProvider(channel, fitQuery(channel, query).sent, { count: 5, timeoutMs: 20_000, ...asking });
  return { hits, asked: server.asked };
}

Deno.test("the contract covers every form of every provider", () => {
  const labels = Object.entries(PROVIDERS).flatMap(([name, one]) => [one.keyed && `${name}+key`, one.keyless && name]);
  assert.deepEqual(labels.filter(Boolean), Object.keys(FORMS));
});

for (const [label, form] of Object.entries(FORMS)) {
  Deno.test(`${label} sends the query and key, and reads the results`, async () => {
    const { hits, asked } = await ask(label, PAGES);
    assert.equal(form.query(asked[0]), QUERY);
    if (form.key) assert.equal(form.key(asked[0]), "secret-key");
    assert.deepEqual(hits.map(({ url, title, snippet }) => ({ url, title, text: snippet })), PAGES);
    assert.deepEqual((await ask(label, [])).hits, []);
  });

  Deno.test(`${label} needs only a web URL of a result, and gives no more than was asked`, async () => {
    const odd = [{ url: "javascript:alert(1)" }, { url: "file:///etc/hosts" }, { url: "https://bare.example/" }];
    const { hits } = await ask(label, [...odd, ...[..."abcdefg"].map((name) => page(name))]);
    assert.deepEqual([hits.length, hits[0].url, hits[0].title], [5, "https://bare.example/", "bare.example"]);
  });

  Deno.test(`${label} tells its rate limit, its quota and other failures apart`, async () => {
    for (const limit of ["rate", "quota"]) {
      for (const refusal of form[limit] ?? []) await assert.rejects(ask(label, refusal), { limit });
    }
    const failures = [
      [() => new Response("", { status: 503 }), /HTTP 503/],
      [() => new Response("<h1>Welcome to the hotel network</h1>"), /reply|page/],
      [() => new Response(""), /reply|page/],
      [() => new Response(null, { status: 302, headers: { location: "/elsewhere" } }), /HTTP 302/],
      ...form.other ?? [],
    ];
    for (const [reply, message] of failures) {
      await assert.rejects(ask(label, reply), (error) => !error.limit && message.test(error.message));
    }
    await assert.rejects(ask(label, stall, { timeoutMs: 50 }), { name: "ReadTimeout" });
  });

  Deno.test(`${label} gives results or a failure for any damage to a reply`, async () => {
    const random = seeded(6);
    const sound = await form.reply(PAGES).text();
    const reader = PROVIDERS[label.split("+")[0]][form.key ? "keyed" : "keyless"];
    for (let round = 0; round < 200; round++) {
      const spans = [...sound.matchAll(/"[^"]*"|\[[^[\]]*\]|\{[^{}]*\}|<[^<>]*>/g)];
      const { index, 0: span } = random.pick(spans);
      const other = random.pick(["null", "7", "[]", "{}", "[null]", `"x"`, "", "</div>"]);
      const text = sound.slice(0, index) + other + sound.slice(index + span.length);
      try {
        assert.ok(Array.isArray(await reader.read({ status: 200, headers: new Headers(), text })));
      } catch (error) {
        assert.match(error.name, /^(BadReply|ProviderError)$/, text);
      }
    }
  });
}

Deno.test("an engine's commands in a query are sent as words to search for", async () => {
  const sent = async (label, query) => FORMS[label].query((await ask(label, [], { query })).asked[0]);
  assert.equal(await sent("searxng", "css !important :is <3 a!b"), `css "!important" ":is" "<3" a!b`);
  assert.equal(await sent("ddg", String.raw`\n !g println! macro`), String.raw`"\n" "!g" "println!" macro`);
});

Deno.test("a query is cut to a provider's limit, at a word", async () => {
  const sent = async (label, query) => FORMS[label].query((await ask(label, [], { query })).asked[0]);
  assert.equal(await sent("brave+key", "ab ".repeat(80).trim()), "ab ".repeat(50).trim());
  assert.equal(await sent("brave+key", "abcdefghijk ".repeat(45).trim()), "abcdefghijk ".repeat(33).trim());
  assert.ok((await sent("ddg", "!word ".repeat(200).trim())).length <= 499);
  const long = "abcdefghi ".repeat(60).trim();
  assert.deepEqual([await sent("tavily", long), await sent("parallel", long)], [
    long.slice(0, 399),
    long.slice(0, 199),
  ]);
});

Deno.test("Exa and Parallel get the whole query as their objective, and Parallel is asked for at most 20", async () => {
  const query = "abcdefghi ".repeat(60).trim();
  const bodyFor = async (label) => JSON.parse((await ask(label, [], { query, count: 50 })).asked[0].body);
  for (const label of ["exa", "parallel"]) assert.equal((await bodyFor(label)).params.arguments.objective, query);
  const { objective, advanced_settings } = await bodyFor("parallel+key");
  assert.deepEqual([objective, advanced_settings.max_results], [query, 20]);
});

Deno.test("a burst refusal is waited out once", async () => {
  const headers = { "x-ratelimit-remaining": "0, 1500", "x-ratelimit-reset": "0, 86400" };
  const replies = [new Response("", { status: 429, headers }), FORMS["brave+key"].reply(PAGES)];
  assert.equal((await ask("brave+key", () => replies.shift())).hits.length, 2);
});

Deno.test("a rule inside one of Exa's highlights does not part the record", async () => {
  const { hits } = await ask("exa", [page("a", "Above.\n\n---\n\nBelow."), page("b")]);
  assert.deepEqual(hits.map(({ excerpt }) => excerpt), ["Above.\n\n---\n\nBelow.", "About b."]);
});

Deno.test("a snippet starts at an excerpt's first prose line", async () => {
  const prose = "This sentence is long enough to be taken for the start of the article itself.";
  const { hits } = await ask("parallel", [page("a", `Home\nSign in\n# A title\n${prose}\n${"More. ".repeat(200)}`)]);
  assert.ok(hits[0].snippet.startsWith(prose) && hits[0].snippet.length <= 600);
});
