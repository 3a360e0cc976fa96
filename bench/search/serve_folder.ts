const TYPES: Record<string, string> = { html: "text/html", js: "text/javascript", json: "application/json" };

/** Serves a folder of files on loopback as a static host would. `requests` lists the paths that were asked for. */
export function serveFolder(folder: string): { url: string; requests: string[] } & AsyncDisposable {
  const requests: string[] = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url);
    requests.push(pathname);
    const path = folder + decodeURIComponent(pathname).replace(/\/$/, "/index.html");
    const info = await Deno.stat(path).catch(() => undefined);
    if (!info) return new Response("Not found", { status: 404 });
    if (info.isDirectory) return new Response(null, { status: 301, headers: { location: `${pathname}/` } });
    const type = TYPES[path.split(".").at(-1)!] ?? "text/plain";
    return new Response(await Deno.readFile(path), { headers: { "content-type": type } });
  });
  return { url: `http://127.0.0.1:${server.addr.port}`, requests, [Symbol.asyncDispose]: () => server.shutdown() };
}
