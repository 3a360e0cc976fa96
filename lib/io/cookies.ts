import type { CookieJar } from "tough-cookie";

/** The cookies set on the way to one page. Some sites redirect in a circle until theirs comes back. */
export class Cookies {
  #unread: [line: string, url: string][] = [];
  #jar: CookieJar | undefined;

  /** Cookies are parsed only if another request follows, which spares most pages the library's start-up. */
  take(headers: Headers, url: string): void {
    for (const line of headers.getSetCookie()) this.#unread.push([line, url]);
  }

  /** The `Cookie` header for a URL, by each cookie's domain, path and expiry; empty if there is none. */
  async headerFor(url: string): Promise<string> {
    if (this.#unread.length > 0) {
      this.#jar ??= new (await import("tough-cookie")).CookieJar(undefined, { looseMode: true });
      for (const [line, from] of this.#unread.splice(0)) this.#jar.setCookieSync(line, from, { ignoreError: true });
    }
    return this.#jar?.getCookieStringSync(url) ?? "";
  }
}

/** Joins two `Cookie` headers. Where both have a name, the user's own value is sent. */
export function withOwnCookies(own: string, received: string): string {
  const nameOf = (pair: string): string => pair.split("=")[0].trim();
  const ownNames = own.split(";").map(nameOf);
  return [own, ...received.split("; ").filter((pair) => !ownNames.includes(nameOf(pair)))].join("; ");
}
