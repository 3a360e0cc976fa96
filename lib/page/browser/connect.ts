import { type BrowserContext, connect as connectPuppeteer } from "puppeteer-core";
import type { DevtoolsChannel } from "../../io/browser_channel.ts";

/** Takes control of a started browser. The context keeps cookies in memory, also while no page is open. */
export async function connect(transport: DevtoolsChannel): Promise<BrowserContext> {
  const browser = await connectPuppeteer({
    transport,
    defaultViewport: null,
    networkEnabled: false,
    issuesEnabled: false,
    // Each render has its own time limit.
    protocolTimeout: 0,
  });
  return await browser.createBrowserContext({ downloadBehavior: { policy: "deny" } });
}
