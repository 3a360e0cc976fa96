import ipaddr from "ipaddr.js";
import { messageOf } from "./failure.ts";

const SOCKS_VERSION = 5;
const [IPV4, NAME] = [1, 3];
const [CONNECTED, REFUSED] = [0, 5];
/** How long one address has before the next is tried beside it. */
const HEAD_START_MS = 250;

/**
 * A SOCKS5 server on loopback that connects a host only to the addresses pinned for it. Sending `fetch` through it is
 * the one way to make the connection go to the address that was checked, while TLS and HTTP/2 stay with the client.
 */
export class Gate {
  #listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  #pins = new Map<string, string[]>();
  #failures = new Map<string, string>();
  #open = new Set<Deno.Conn>();
  #closed = false;
  readonly url: string = `socks5h://127.0.0.1:${(this.#listener.addr as Deno.NetAddr).port}`;

  constructor() {
    this.#accept().catch(() => {});
  }

  pin(host: string, addresses: string[]): void {
    this.#pins.set(host, addresses);
    this.#failures.delete(host);
  }

  /** Why the last connection to a host failed; the client only learns that it did. */
  failureOf(host: string): string | undefined {
    return this.#failures.get(host);
  }

  close(): void {
    this.#closed = true;
    this.#listener.close();
    this.#open.forEach((connection) => this.#drop(connection));
  }

  async #accept(): Promise<void> {
    for await (const client of this.#listener) {
      this.#open.add(client);
      this.#serve(client).catch(() => {}).finally(() => this.#drop(client));
    }
  }

  async #serve(client: Deno.TcpConn): Promise<void> {
    const { host, port } = await readRequest(client);
    const reply = (code: number) => client.write(Uint8Array.of(SOCKS_VERSION, code, 0, IPV4, 0, 0, 0, 0, 0, 0));
    let server: Deno.TcpConn;
    try {
      server = await this.#connect(this.#pins.get(host) ?? [], port);
    } catch (error) {
      this.#failures.set(host, messageOf((error as AggregateError).errors[0] ?? "the host was not checked"));
      return void await reply(REFUSED);
    }
    try {
      await reply(CONNECTED);
      client.setNoDelay(true);
      server.setNoDelay(true);
      await Promise.race([client.readable.pipeTo(server.writable), server.readable.pipeTo(client.writable)]);
    } finally {
      this.#drop(server);
    }
  }

  /** The first address to answer. A dead IPv6 route must not use up the whole time limit. */
  #connect(addresses: string[], port: number): Promise<Deno.TcpConn> {
    let won = false;
    let turn: Promise<unknown> = Promise.resolve();
    return Promise.any(addresses.map((hostname) => {
      const attempt = turn.then(async () => {
        if (won) throw new Error("another address answered");
        const connection = await Deno.connect({ hostname, port });
        if (won || this.#closed) {
          connection.close();
          throw new Error("no longer needed");
        }
        won = true;
        this.#open.add(connection);
        return connection;
      });
      turn = turn.then(() =>
        new Promise((next) => {
          const timer = setTimeout(next, HEAD_START_MS);
          attempt.catch(() => {}).then(() => next(clearTimeout(timer)));
        })
      );
      return attempt;
    }));
  }

  #drop(connection: Deno.Conn): void {
    this.#open.delete(connection);
    try {
      connection.close();
    } catch {
      // Its stream has closed it already.
    }
  }
}

async function readRequest(client: Deno.Conn): Promise<{ host: string; port: number }> {
  const [, methods] = await readExactly(client, 2);
  await readExactly(client, methods);
  await client.write(Uint8Array.of(SOCKS_VERSION, 0));
  const [, , , type] = await readExactly(client, 4);
  const target = await readExactly(client, type === NAME ? (await readExactly(client, 1))[0] : type === IPV4 ? 4 : 16);
  const [high, low] = await readExactly(client, 2);
  const written = type === NAME ? new TextDecoder().decode(target) : ipaddr.fromByteArray([...target]).toString();
  return { host: written.replace(/^\[|\]$|\.$/g, ""), port: high << 8 | low };
}

async function readExactly(connection: Deno.Conn, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(length);
  for (let filled = 0; filled < length;) {
    const count = await connection.read(bytes.subarray(filled));
    if (count === null) throw new Error("the client left");
    filled += count;
  }
  return bytes;
}
