import assert from "node:assert/strict";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { folderWith, freshEnv, run } from "../support/run.ts";
import { filler, GUIDE, PASSWORD, TIMEOUT } from "./guide.ts";

const knows = (...answers) => ({ text }) => answers.some((answer) => text.includes(answer)) ? 0.95 : 0.05;
const isWindow = (request) => "passages" in request.body.state;
const ask = async (env, args, stdin = GUIDE) =>
  JSON.parse((await run(["-", "--json", ...args], { stdin, env })).stdout);

Deno.test("Jev sees the whole page in windows, then each candidate alone", async () => {
  await using jev = startJevStandIn({ answer: knows(PASSWORD) });
  const env = freshEnv(jev.env);
  const cwd = folderWith({ "guide.html": GUIDE });
  const read = async () => JSON.parse((await run(["guide.html", "I lost my login", "--json"], { cwd, env })).stdout);
  const result = await read();
  assert.deepEqual([result.status, result.judge, result.model, result.unjudged], ["filtered", "jev", "jev-1.14.0", 0]);
  assert(result.text.includes(PASSWORD) && result.out_tokens < 450);
  assert.deepEqual([result.jev_input_tokens, result.jev_requests], [jev.inputTokens(), jev.requests.length]);
  const windows = jev.requests.filter(isWindow);
  assert.equal(windows.flatMap(({ body }) => Object.keys(body.state.passages)).length, result.blocks_total);
  for (const { body, text, headers } of windows) {
    assert.equal(text.split("only mentions the subject").length, 2);
    assert(Object.values(body.questions).every(({ instructions }) => /`passages\.p\d+`/.test(instructions)));
    assert.equal(headers.get("content-encoding"), null);
  }
  assert(
    jev.requests.some(({ body }) =>
      body.state.passage?.includes(PASSWORD) && body.state.section === "Guide > Accounts"
    ),
  );

  const again = await read();
  assert.deepEqual([again.text, again.jev_input_tokens, again.jev_cached_input_tokens], [
    result.text,
    0,
    result.jev_input_tokens,
  ]);
});

Deno.test("the second pass decides: under 0.8 is no_match, but a neighbour at 0.6 stays", async () => {
  const scores = { Second: 0.79, Third: 0.6, Fifth: 0.7 };
  const names = ["First", "Second", "Third", "Fourth", "Fifth"];
  const page = names.map((name) => `<p>${name} ${"word ".repeat(210)}</p>`).join("") + `<h2>Other</h2>${filler(50)}`;
  await using jev = startJevStandIn({ answer: ({ text }) => scores[text.split(" ")[0]] ?? 0.05 });
  const outcome = async () => {
    const { status, text } = await ask(freshEnv(jev.env), ["which?"], page);
    return [status, ...names.filter((name) => text.includes(name))];
  };
  assert.deepEqual(await outcome(), ["no_match", "Second", "Fifth"]);
  scores.Second = 0.8;
  assert.deepEqual(await outcome(), ["filtered", "Second", "Third"]);
});

Deno.test("a row is judged with its header", async () => {
  await using jev = startJevStandIn({ answer: knows("Platinum") });
  await ask(freshEnv(jev.env), ["Platinum uploads"]);
  assert(jev.requests.some(({ body }) => /^Plan \| Uploads a day\n[^]*Platinum/.test(body.state.passage ?? "")));
});

Deno.test("a failed batch or candidate is unjudged, counted and kept", async () => {
  const faults = [
    (request) => request.text.includes(TIMEOUT) ? "firewall" : undefined,
    (request) => isWindow(request) && request.text.includes(TIMEOUT) ? "serverError" : undefined,
    (request) => isWindow(request) ? undefined : "serverError",
  ];
  for (const fault of faults) {
    await using jev = startJevStandIn({ answer: knows(TIMEOUT), fault });
    const result = await ask(freshEnv(jev.env), ["default timeout"], GUIDE.replace("</main>", filler(150, 200)));
    assert(
      result.status === "filtered" && result.text.includes(TIMEOUT) && result.unjudged > 0,
      JSON.stringify(result),
    );
    assert.match(result.notes.join(), /went unjudged and competed by rank \(Jev failed: /);
  }
});

Deno.test("a failing Jev falls back under auto, and exits 2 under --judge jev", async () => {
  await using jev = startJevStandIn({ fault: () => "noCredits" });
  const result = await ask(freshEnv(jev.env), ["default timeout"]);
  assert(result.judge === "local" && /^Jev failed: 402/.test(result.judge_detail) && result.text.includes(TIMEOUT));
  for (const [env, detail] of [[jev.env, "402"], [{}, "TYPESAFE_API_KEY is not set"]]) {
    const { code, stdout, stderr } = await run(["-", "timeout", "--judge", "jev", "--json"], {
      stdin: GUIDE,
      env: freshEnv(env),
    });
    assert(code === 2 && stdout === "" && stderr.startsWith(`jevfetch: Jev error: ${detail}`), stderr);
  }
});

Deno.test("past the token limit, rank decides what is sent", async () => {
  await using jev = startJevStandIn({ answer: knows(TIMEOUT) });
  const result = await ask(freshEnv(jev.env), ["default timeout", "--max-jev-tokens", "5000"]);
  assert(jev.inputTokens() <= 5000 && result.text.includes(TIMEOUT) && result.unjudged > 0);
  assert.match(result.notes.join(), /--max-jev-tokens/);
});

Deno.test("a short page asks nothing, and private text does not go to a remote Jev", async () => {
  await using jev = startJevStandIn();
  assert.equal((await ask(freshEnv(jev.env), ["port"], "It listens on 7700.")).status, "passthrough");
  // The stand-in is also the proxy, so it would see a request for the remote endpoint.
  const env = freshEnv({ ...jev.env, TYPESAFE_BASE_URL: "http://jev.example.org", HTTP_PROXY: jev.url });
  const { stdout } = await run(["guide.html", "timeout"], { env, cwd: folderWith({ "guide.html": GUIDE }) });
  assert.match(stdout, /# judge: local \(private text stays here/);
  assert.equal(jev.requests.length, 0);
  assert.equal((await ask(env, ["timeout", "--judge", "jev"])).judge, "jev");
});
