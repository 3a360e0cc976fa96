import { type Browser, connect as connectPuppeteer } from "puppeteer-core";
import type { DevtoolsChannel } from "../../io/browser_channel.ts";

/** Takes control of a started browser. */
export function connect(transport: DevtoolsChannel): Promise<Browser> {
  return connectPuppeteer({
    transport,
    defaultViewport: null,
    networkEnabled: false,
    issuesEnabled: false,
    // Each render has its own time limit.
    protocolTimeout: 0,
  });
}
