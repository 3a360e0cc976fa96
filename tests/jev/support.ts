import { Judge } from "../../lib/judge/judge.ts";
import { Jev } from "../../lib/jev/client.ts";
import { accountAt, endpointOf } from "../../lib/settings/jev_providers.ts";

/** A client of the stand-in, with no cache unless asked for. */
export function clientOf(standIn, options = {}) {
  return new Jev(endpointOf({ ...accountAt(standIn.url), apiKey: standIn.options.apiKey }), {
    cache: false,
    ...options,
  });
}

/** Judges texts against the query "port", and gives each one's probability or undefined. */
export async function judge(jev, texts, { onAnswers, ...sizes } = {}) {
  const inquiry = {
    group: "passages",
    describe: (text) => text,
    questions: (item) => ({ helps: `Does ${item} help?` }),
  };
  const through = jev instanceof Judge ? jev : new Judge("port", { name: "auto", endpoint: jev.endpoint }, jev);
  const answers = await through.ask({ ...inquiry, ...sizes }, texts, { onAnswers });
  return answers.map((answer) => answer?.helps.value);
}

export const [YES, NO] = [0.98, 0.02];

/** Runs `body` in this process with only these of the product's variables set. */
export async function withEnv(env, body) {
  const before = Deno.env.toObject();
  const set = (values) => {
    for (const name of Object.keys(Deno.env.toObject())) {
      if (/^(TYPESAFE|JEV|XDG|WEBCTL|SEARXNG|HOME$)|_API_KEY$/.test(name)) Deno.env.delete(name);
    }
    for (const [name, value] of Object.entries(values)) Deno.env.set(name, value);
  };
  set(env);
  try {
    return await body();
  } finally {
    set(before);
  }
}
