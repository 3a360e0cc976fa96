import { Failure, type FailureName } from "../io/failure.ts";
import type { HttpResponse } from "../io/http.ts";
import type { Wall } from "../formats/document.ts";

const WALLS: Record<Wall, [name: FailureName, message: string]> = {
  challenge: ["BotChallenge", "The site answered with a bot check in place of the page; try another source."],
  login: [
    "LoginRequired",
    "The site answered with a login form in place of the page; --header can pass your cookie or token.",
  ],
  javascript: ["JavaScriptRequired", "The page only says that it needs JavaScript."],
  missing: ["PageNotFound", "The site answered with a page that says the URL does not exist."],
};

const STATUSES: Record<number, string> = {
  401: "Unauthorized: it needs a login, which --header can pass",
  403: "Forbidden: the site refuses this client, or it needs a login",
  404: "Not Found",
  410: "Gone",
  429: "Too Many Requests: try again later",
  500: "Internal Server Error",
  502: "Bad Gateway",
  503: "Service Unavailable",
  504: "Gateway Timeout",
};

/** A page could not be read. It carries what was learnt on the way. */
export class PageFailure extends Failure {
  constructor(
    name: FailureName,
    message: string,
    readonly details: { url?: string; saved?: string; notes?: string[] } = {},
  ) {
    super(name, message);
  }
}

export function wallFailure(wall: Wall, url: string | undefined, notes: string[] = []): PageFailure {
  return new PageFailure(...WALLS[wall], { url, notes });
}

/** Why a response with an error status gives no page. `wall` is what its body turned out to be. */
export function statusFailure({ url, status, headers }: HttpResponse, wall?: Wall): PageFailure {
  if (wall === "challenge" || headers.get("cf-mitigated") === "challenge") return wallFailure("challenge", url);
  if (status === 407) {
    return new PageFailure("ProxyError", "The proxy wants a user name and password (status 407).", { url });
  }
  return new PageFailure(
    "HTTPStatusError",
    `The server answered ${status}${status in STATUSES ? ` ${STATUSES[status]}` : ""}.`,
    { url },
  );
}
