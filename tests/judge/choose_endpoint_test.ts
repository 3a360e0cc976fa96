import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Judge } from "../../lib/judge/judge.ts";
import { readSearchKeys } from "../../lib/settings/credentials.ts";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { folderWith } from "../support/run.ts";
import { judge, withEnv, YES } from "../jev/support.ts";

const [OURS, JEVGREP, WEBCTL] = [
  ".config/jevfetch/credentials.json",
  ".config/jevgrep/credentials.json",
  "secrets/keys.json",
];
const TYPESAFE = "https://api.typesafe.ai/v1/systemone";
const ours = (fields) => ({ [OURS]: JSON.stringify({ version: 1, ...fields }) });
const typesafe = { provider: "typesafe", apiKey: "saved" };
const choose = (files, env, { material, ...options }) =>
  withEnv({ HOME: folderWith(files), ...env }, async () => {
    const jev = await Judge.open("port", options, material === "code" ? "code" : "text");
    const takes = jev.takes({ isPrivate: material === "private" });
    return { jev, judge: takes ? "jev" : jev.local, reason: jev.report("text").reason };
  });

// Choosing makes no request, so these name real endpoints.
Deno.test("who may see public text, private text and code", async () => {
  const key = { TYPESAFE_API_KEY: "k" };
  const loopback = { TYPESAFE_BASE_URL: "http://localhost:1" };
  const cases = [
    [{}, {}, "local local local"],
    [{}, key, "jev local local"],
    [{}, { JEV_API_KEY: "k" }, "jev local local"],
    [{}, { ...key, JEVFETCH_JUDGE: "jev" }, "jev jev local"],
    [{}, { ...key, JEVFETCH_JUDGE: "WORDS" }, "words words words"],
    [{}, loopback, "jev jev local"],
    [{}, { ...key, TYPESAFE_BASE_URL: "http://127.0.0.1.example.org" }, "jev local local"],
    [{}, { TYPESAFE_BASE_URL: "https://other.test" }, "local local local"],
    [ours({ jev: typesafe }), {}, "jev local local"],
    [ours({ jev: typesafe }), { TYPESAFE_BASE_URL: "https://other.test" }, "local local local"],
    [ours({ jev: typesafe }), { TYPESAFE_BASE_URL: "https://api.typesafe.ai/" }, "jev local local"],
    [ours({ jev: typesafe, codeConsent: TYPESAFE }), {}, "jev local jev"],
    [
      ours({ jev: typesafe, codeConsent: TYPESAFE }),
      { ...key, TYPESAFE_BASE_URL: "https://other.test" },
      "jev local local",
    ],
    [{ [JEVGREP]: '{"apiKey":"k"}' }, {}, "jev local jev"],
    [{ [JEVGREP]: '{"apiKey":"k"}', ...ours({ codeConsent: "" }) }, {}, "jev local local"],
    [{ [WEBCTL]: '{"jev_api_key":"k"}' }, {}, "jev local local"],
  ];
  for (const [files, env, wanted] of cases) {
    const judges = [];
    for (const material of ["public", "private", "code"]) {
      const choice = await choose(files, env, { material });
      assert.equal(Boolean(choice.reason), choice.judge === "local");
      judges.push(choice.judge);
    }
    assert.equal(judges.join(" "), wanted, JSON.stringify([files, env]));
  }
});

Deno.test("--judge jev with no key fails only when Jev is asked", async () => {
  const opened = await withEnv({ HOME: folderWith() }, () => Judge.open("port", { judge: "jev" }));
  await assert.rejects(judge(opened, ["port"]), { name: "JevError", message: "TYPESAFE_API_KEY is not set" });
  await assert.rejects(choose({}, { JEVFETCH_JUDGE: "best" }, { material: "public" }), /JEVFETCH_JUDGE takes one of/);
});

Deno.test("a saved key goes only to its own endpoint, and code only to the one agreed", async () => {
  await using saved = startJevStandIn({ apiKey: "saved" });
  await using other = startJevStandIn();
  const jev = { provider: "custom", apiKey: "saved", baseUrl: `${saved.url}/v1`, model: "m" };
  const files = ours({ jev, codeConsent: `${saved.url}/v1/systemone` });
  const ask = async (env, material) => {
    assert.deepEqual(await judge((await choose(files, env, { material, cache: false })).jev, ["port"]), [YES]);
  };
  await ask({ TYPESAFE_BASE_URL: other.url, TYPESAFE_DEFAULT_MODEL: "nimble" }, "public");
  assert.deepEqual([other.requests[0].headers.get("authorization"), other.requests[0].body.model], [null, "nimble"]);
  await ask({}, "code");
  assert.equal(saved.requests[0].body.model, "m");
});

Deno.test("credentials are read however they were saved, and damage is named without quoting it", async () => {
  const text = JSON.stringify({ version: 1, jev: typesafe }, null, 2).replaceAll("\n", "\r\n");
  const byHand = '{"version": "1", "jev": {"provider": " TypeSafe", "apiKey": "k ", "model": null}, "search": null}';
  for (const content of ["\ufeff" + text, Buffer.from("\ufeff" + text, "utf16le"), byHand]) {
    assert.equal((await choose({ [OURS]: content }, {}, { material: "public" })).judge, "jev");
  }
  for (
    const content of [
      "",
      "[]",
      '{"apiKey": sk-private}',
      '{"version":1,"jev":{"provider":"toString"}}',
      '{"version":2}',
    ]
  ) {
    const { judge, reason } = await choose({ [OURS]: content }, {}, { material: "public" });
    assert.equal(judge, "local");
    assert.match(reason, /credentials\.json/);
    assert.doesNotMatch(reason, /sk-priv/);
  }
});

Deno.test("search keys come from variables, then our file, then webctl's", async () => {
  const HOME = folderWith({
    ...ours({ search: { brave: "ours", exa: "ours" } }),
    [WEBCTL]: JSON.stringify({ exa_api_key: "webctl", searxng_url: "http://s.test", tavily_api_key: "" }),
  });
  assert.deepEqual(
    await withEnv({ HOME, BRAVE_API_KEY: "env" }, () => readSearchKeys(["brave", "exa", "searxng", "tavily"])),
    { brave: "env", exa: "ours", searxng: "http://s.test", tavily: undefined },
  );
});
