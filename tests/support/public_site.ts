import { freshEnv } from "./run.ts";
import { serve } from "./serve.ts";

/** Pages that count as public: a proxy on loopback answers for every http host. Pass its `env` to `run`. */
export function servePublic(routes, extraEnv = {}) {
  const proxy = serve(routes);
  return { ...proxy, url: "http://docs.example.org", env: freshEnv({ HTTP_PROXY: proxy.url, ...extraEnv }) };
}

/** A server on loopback that hands each connection, with the request's text, to `answer`. */
export function serveRaw(answer) {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const open = [];
  const served = (async () => {
    for await (const connection of listener) {
      open.push(connection);
      const bytes = new Uint8Array(65536);
      const write = (text) => connection.write(typeof text === "string" ? new TextEncoder().encode(text) : text);
      connection.read(bytes)
        .then((count) => answer({ request: new TextDecoder().decode(bytes.subarray(0, count)), write, connection }))
        .catch(() => {});
    }
  })();
  return {
    url: `http://127.0.0.1:${listener.addr.port}`,
    async [Symbol.asyncDispose]() {
      listener.close();
      await served;
      for (const connection of open) await Promise.try(() => connection.close()).catch(() => {});
    },
  };
}
