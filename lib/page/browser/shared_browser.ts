import type { Browser, BrowserContext } from "puppeteer-core";
import { findBrowser, missingBrowser } from "../../io/browser_find.ts";
import { type BrowserProcess, startBrowser } from "../../io/browser_process.ts";

/** One call's share of the running browser. */
export interface BrowserSession {
  running: BrowserProcess;
  /** Keeps the call's cookies and storage in memory, apart from those of other calls. */
  context: Promise<BrowserContext>;
  leave(): Promise<void>;
}

/** Calls that overlap, as in the MCP server, use one browser. It ends when the last of them leaves. */
let current: { running: BrowserProcess; connection: Promise<Browser>; sessions: number } | undefined;

export function joinBrowser(start: () => BrowserProcess = startFound): BrowserSession {
  if (!current || current.running.channel.isClosed) {
    const running = start();
    // Puppeteer loads while the browser starts.
    const connection = import("./connect.ts").then(({ connect }) => connect(running.channel));
    current = { running, connection, sessions: 0 };
  }
  const shared = current;
  shared.sessions++;
  const context = shared.connection.then((browser) =>
    browser.createBrowserContext({ downloadBehavior: { policy: "deny" } })
  );
  return {
    running: shared.running,
    context,
    async leave(): Promise<void> {
      // Not awaited, since a browser that hangs must not hold up the call's result.
      if (--shared.sessions > 0) return void context.then((own) => own.close()).catch(() => {});
      if (current === shared) current = undefined;
      await shared.running.stop();
    },
  };
}

function startFound(): BrowserProcess {
  const program = findBrowser();
  if (!program) throw missingBrowser();
  return startBrowser(program);
}
