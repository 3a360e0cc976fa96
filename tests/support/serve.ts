/**
 * A server on loopback, for `await using`. `routes` is a handler, or maps paths to HTML strings or handlers.
 * `requests` lists what it was asked for.
 */
export function serve(routes, options = {}) {
  const requests = [];
  const stop = new AbortController();
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {}, signal: stop.signal, ...options },
    (request) => {
      const path = new URL(request.url).pathname;
      requests.push({ path, url: request.url, method: request.method, headers: new Headers(request.headers) });
      const route = typeof routes === "function" ? routes : routes[path];
      if (route === undefined) return new Response("Not found", { status: 404 });
      return typeof route === "function" ? route(request) : typed("text/html; charset=utf-8", route)();
    },
  );
  return {
    url: `${options.cert ? "https" : "http"}://127.0.0.1:${server.addr.port}`,
    port: server.addr.port,
    requests,
    async [Symbol.asyncDispose]() {
      stop.abort();
      await server.finished;
    },
  };
}

/** A route that answers with this Content-Type and body. */
export function typed(type, body, { headers, ...init } = {}) {
  return () => new Response(body, { ...init, headers: { "content-type": type, ...headers } });
}
