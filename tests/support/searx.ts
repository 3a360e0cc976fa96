import { DatabaseSync } from "node:sqlite";
import { folderWith } from "./run.ts";

/** Debian's own interpreter, which sees Debian's packages. */
const PYTHON = "/usr/bin/python3";
const EXAMPLE_SETTINGS = "/usr/share/doc/searx/examples/settings.yml";

export const hasSearx = await Deno.stat(EXAMPLE_SETTINGS).then(() => true, () => false);

/**
 * A real searx on loopback, for `await using`. Its only engine looks the query up in `rows`
 * (`{ query, title, url, content }`), so nothing goes out.
 */
export async function startSearx(rows) {
  const folder = folderWith();
  const database = new DatabaseSync(`${folder}/results.db`);
  database.exec("CREATE TABLE results (query, title, url, content)");
  const insert = database.prepare("INSERT INTO results VALUES (:query, :title, :url, :content)");
  for (const row of rows) insert.run(row);
  database.close();

  const port = freePort();
  const { load, dump } = await import("js-yaml");
  const settings = load(Deno.readTextFileSync(EXAMPLE_SETTINGS));
  Object.assign(settings.server, { port, bind_address: "127.0.0.1", secret_key: crypto.randomUUID() });
  settings.outgoing.request_timeout = 20;
  settings.engines = [{
    name: "rows",
    shortcut: "rows",
    engine: "sqlite",
    categories: "general",
    database: `${folder}/results.db`,
    query_str: "SELECT title, url, content FROM results WHERE query = :query",
  }];
  Deno.writeTextFileSync(`${folder}/settings.yml`, dump(settings));

  const server = new Deno.Command(PYTHON, {
    args: ["-m", "searx.webapp"],
    clearEnv: true,
    env: { SEARX_SETTINGS_PATH: `${folder}/settings.yml`, HOME: folder, TMPDIR: folder },
    stdout: "null",
    stderr: "piped",
  }).spawn();
  let log;
  const ended = server.output().then(({ stderr }) => log = new TextDecoder().decode(stderr));
  while (!await isListening(port)) {
    if (log !== undefined) throw new Error(`searx did not start:\n${log}`);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return {
    url: `http://127.0.0.1:${port}`,
    async [Symbol.asyncDispose]() {
      server.kill();
      await ended;
    },
  };
}

function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

function isListening(port) {
  return Deno.connect({ hostname: "127.0.0.1", port }).then((connection) => (connection.close(), true), () => false);
}
